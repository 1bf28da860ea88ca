#pragma once

#include <cstddef>

namespace nerode {

constexpr std::size_t divide_up(std::size_t number, std::size_t divisor) {
  return (number + divisor - 1) / divisor;
}

constexpr std::size_t round_up(std::size_t number, std::size_t multiple) {
  return divide_up(number, multiple) * multiple;
}

}  // namespace nerode
