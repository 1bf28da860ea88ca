#pragma once

#include <cmath>

namespace nerode {

/// Unlike std::lgamma, safe on many threads at once.
inline double log_gamma(double positive) {
  int sign = 0;
  return lgamma_r(positive, &sign);
}

}  // namespace nerode
