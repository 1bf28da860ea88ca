#pragma once

#include <functional>
#include <optional>

#include "nerode/core/context.hpp"

namespace nerode::python {

/// A message of the library, with its options as Python's keyword arguments.
std::string with_keywords(std::string_view message);

/// For work that keeps the GIL. Notes become Python warnings.
Context warning_context();

/// Runs `work` without the GIL, on a thread of its own, since only the caller's thread can notice
/// Ctrl-C. Notes become Python warnings, and other news goes to the logger "nerode".
/// Without `threads`, OpenMP's default holds.
void run_interruptibly(std::optional<int> threads, const std::function<void(Context&)>& work);

}  // namespace nerode::python
