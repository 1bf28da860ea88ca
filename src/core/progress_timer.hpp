#pragma once

#include <algorithm>

#include "nerode/core/context.hpp"

namespace nerode {

/// Says when a line of progress is due: after two seconds, and then ever more seldom.
class ProgressTimer {
 public:
  bool due() {
    const double elapsed = seconds_since(start_);
    if (elapsed < next_) return false;
    next_ = elapsed + std::min(elapsed / 2, 30.0);
    return true;
  }

 private:
  Clock::time_point start_ = Clock::now();
  double next_ = 2;
};

}  // namespace nerode
