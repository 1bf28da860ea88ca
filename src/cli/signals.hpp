#pragma once

#include "nerode/core/context.hpp"

namespace nerode::cli {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGUSR1 ask `context` to stop instead of ending the
/// process. A second Ctrl-C still ends it. Only for work that polls the context.
void stop_on_signals(Context& context);

}  // namespace nerode::cli
