#pragma once

#include "nerode/core/context.hpp"

namespace nerode::cli {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGUSR1 ask `context` to stop instead of ending the
/// process. A second Ctrl-C still ends it. Only for work that polls the context.
void stop_on_signals(Context& context);

/// A SIGTERM that arrives while it is held waits until it is released.
void hold_termination(bool held);

}  // namespace nerode::cli
