#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <vector>

namespace nerode {

/// Calls body(0) to body(count - 1) on up to `threads` threads, then rethrows the first exception.
template <typename Body>
void parallel_for(std::size_t count, int threads, const Body& body) {
  std::vector<std::exception_ptr> errors(count);
#pragma omp parallel for schedule(dynamic) num_threads(std::max(threads, 1)) if (count > 1)
  for (std::size_t index = 0; index < count; ++index) {
    try {
      body(index);
    } catch (...) {
      errors[index] = std::current_exception();
    }
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace nerode
