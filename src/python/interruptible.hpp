#pragma once

#include <functional>
#include <optional>

#include "nerode/core/context.hpp"

namespace nerode::python {

/// Runs `work` without the GIL, on a thread of its own, since only the caller's thread can notice
/// Ctrl-C. Notes become Python warnings if `warn`, and else go to the logger "nerode".
/// Without `threads`, OpenMP's default holds.
void run_interruptibly(std::optional<int> threads, bool warn,
                       const std::function<void(Context&)>& work);

}  // namespace nerode::python
