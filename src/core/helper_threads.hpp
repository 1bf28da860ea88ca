#pragma once

#include <cstddef>
#include <functional>

namespace nerode {

/// Calls work(0), and work(thread) on whichever of `threads` - 1 other threads are ready before
/// that returns; then waits for those alone. `work` must not throw.
///
/// An OpenMP region waits, spinning, for every thread: on a busy machine each short region then
/// costs a time slice. Here a late helper is left out, and helpers rest if they cost more than they
/// give.
void work_with_helpers(std::size_t threads, const std::function<void(std::size_t thread)>& work);

}  // namespace nerode
