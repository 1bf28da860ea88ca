#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace nerode {

/// The sums of some parts of a split tile, added in any order.
struct PartialSums {
  std::vector<std::uint64_t> parts;
  std::vector<std::uint64_t> sums;

  void add(std::span<const std::uint64_t> more_parts, std::span<const std::uint64_t> their_sums) {
    parts.append_range(more_parts);
    sums.resize(their_sums.size());
    std::ranges::transform(sums, their_sums, sums.begin(), std::plus());
  }
};

}  // namespace nerode
