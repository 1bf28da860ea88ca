#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <type_traits>

#include "core/helper_threads.hpp"

namespace nerode {

/// Calls body(index) or body(index, thread) for each index below `count`, in order, on whichever of
/// `threads` threads is free. After an exception no further call starts, and that of the lowest
/// index is rethrown.
template <typename Body>
void parallel_for(std::size_t count, std::size_t threads, const Body& body) {
  const auto call = [&](std::size_t index, std::size_t thread) {
    if constexpr (std::is_invocable_v<Body, std::size_t>) {
      body(index);
    } else {
      body(index, thread);
    }
  };
  if (threads <= 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) call(index, 0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::size_t failed = count;
  std::exception_ptr error;
  std::mutex failing;
  work_with_helpers(threads, [&](std::size_t thread) {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        call(index, thread);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(failing);
        if (index < failed) {
          failed = index;
          error = std::current_exception();
        }
      }
    }
  });
  if (error) std::rethrow_exception(error);
}

}  // namespace nerode
