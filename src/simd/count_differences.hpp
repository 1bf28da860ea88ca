#pragma once

#include <vector>

#include "simd/count_matches.hpp"

namespace nerode::simd {

/// For each row, the DFAs under which it ends otherwise than the row before.
struct Differences {
  /// Each selects the line to take away and the line to add, in its low and high half. A row's are
  /// padded with the line kDifferenceLines, which must be empty.
  std::vector<std::uint32_t> pairs;
  std::vector<std::uint32_t> starts;  ///< Of each row's, and then their end.
};
inline constexpr std::size_t kMaxDifferences = 1024;

/// They stay in the second-level cache, with counters and differences passing through it.
inline constexpr std::size_t kDifferenceLines = 3072;

/// End states as [DFA][row]. 64 bytes past the last must be readable.
struct SortedEnds {
  const std::uint8_t* data;
  std::size_t stride;
  std::size_t dfas;  ///< At most kMaxDifferences, and kDifferenceLines / values.
  std::size_t rows;
  std::size_t values;
};

/// For lines in groups of 1. Before the first row no line is selected.
void list_differences(const SortedEnds& sorted, Differences& differences);

/// Adds to each row's bit planes its differences, and 1 for each, modulo 2^16.
void add_differences(const Line* lines, const Differences& differences, std::span<Counters> rows);

}  // namespace nerode::simd
