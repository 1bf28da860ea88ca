#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "simd/count_matches.hpp"

namespace nerode {

/// The pairs of some rows with some columns, and what their end states look like.
struct PairBlock {
  std::size_t rows = 0;
  std::size_t columns = 0;
  bool upper_half = false;  ///< Only pairs with row <= column are needed.
  std::size_t values = 0;
  bool zero_never_matches = false;
};

double counting_cycles_per_dfa(const PairBlock& block);

/// How many DFAs MatchCounter::add takes at once.
std::size_t dfas_per_pass(std::size_t values);

/// Counts the DFAs under which each pair of a block ends alike. Keeps its memory between blocks.
class MatchCounter {
 public:
  void start(const PairBlock& block);
  /// At most simd::kMaxCount DFAs in all between drains.
  void add(simd::EndStates rows, simd::EndStates columns, std::size_t dfas);

  /// Calls take(row, first_column, counts) for runs of columns, and resets the counts.
  template <typename Take>
  void drain(Take take) {
    for (std::size_t first = 0; first < block_.columns; first += simd::kLineColumns) {
      const std::span<simd::Counters> rows = counters_at(first);
      const std::size_t width = std::min(simd::kLineColumns, block_.columns - first);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (by_lines_) simd::planes_to_numbers(rows[row]);
        take(row, first, std::span<const std::uint16_t>(rows[row].numbers(), width));
        rows[row] = {};
      }
    }
    added_ = 0;
  }

 private:
  std::span<simd::Counters> counters_at(std::size_t first_column);

  PairBlock block_;
  bool by_lines_ = false;
  std::size_t added_ = 0;
  std::vector<simd::Counters> counters_;
  std::vector<simd::Line> lines_;
  std::vector<std::uint16_t> selections_;
};

}  // namespace nerode
