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
/// For one DFA, if a row takes so many for each line of columns, of which a DFA has `choices`.
double cycles_by_lines(const PairBlock& block, double per_row, std::size_t choices);

/// How many DFAs MatchCounter::add takes at once.
std::size_t dfas_per_pass(std::size_t values);

/// A block's counters, in a panel for each line of columns. Keeps its memory between blocks.
class CounterPanels {
 public:
  /// All are then 0.
  void start(const PairBlock& block);
  /// For each row that needs the line of columns from there on.
  std::span<simd::Counters> at(std::size_t first_column);
  std::span<simd::Counters> to_add_to(std::size_t first_column) {
    clear_ = false;
    return at(first_column);
  }
  /// Once the caller has set all to 0 again.
  void mark_clear() { clear_ = true; }

 private:
  PairBlock block_;
  bool clear_ = true;
  std::vector<simd::Counters> counters_;
};

/// Counts the DFAs under which each pair of a block ends alike. Keeps its memory between blocks.
class MatchCounter {
 public:
  void start(const PairBlock& block);
  /// At most simd::kMaxCount DFAs in all between drains.
  void add(simd::EndStates rows, simd::EndStates columns, std::size_t dfas);

  CounterPanels& panels() { return counters_; }

  /// Calls take(row, first_column, counts) for runs of columns, and resets the counts.
  template <typename Take>
  void drain(Take take) {
    for (std::size_t first = 0; first < block_.columns; first += simd::kLineColumns) {
      const std::span<simd::Counters> rows = counters_.at(first);
      const std::size_t width = std::min(simd::kLineColumns, block_.columns - first);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (by_lines_) simd::planes_to_numbers(rows[row]);
        take(row, first, std::span<const std::uint16_t>(rows[row].numbers(), width));
        rows[row] = {};
      }
    }
    added_ = 0;
    counters_.mark_clear();
  }

 private:
  PairBlock block_;
  bool by_lines_ = false;
  std::size_t added_ = 0;
  CounterPanels counters_;
  std::vector<simd::Line> lines_;
  std::vector<std::uint16_t> selections_;
};

}  // namespace nerode
