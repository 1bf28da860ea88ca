#include "nerode/core/context.hpp"

namespace nerode {

Context Context::limited_to(double seconds) const {
  Context limited = *this;
  const Clock::time_point now = Clock::now();
  // Compared as reals, because a huge limit would overflow the clock's integer.
  const std::chrono::duration<double> limit(seconds);
  if (limit < deadline - now) {
    limited.deadline = now + std::chrono::duration_cast<Clock::duration>(limit);
    limited.time_limit = seconds;
  }
  return limited;
}

}  // namespace nerode
