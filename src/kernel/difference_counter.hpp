#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernel/match_counter.hpp"
#include "nerode/core/alphabet.hpp"
#include "simd/count_differences.hpp"

namespace nerode {

/// The places of some words, in the order of their reversals.
std::vector<std::uint32_t> order_by_endings(std::span<const Word> words);

/// Counts as MatchCounter does. Random DFAs forget, so rows with a common ending mostly end alike.
/// Each row starts from the one before, and only the DFAs under which they differ cost anything.
class DifferenceCounter {
 public:
  /// The most that `add` takes. Their end states stay in the cache.
  static constexpr std::size_t kDfasAtOnce = 16;

  /// Whether it beats MatchCounter on a block whose rows end so under some of the DFAs.
  static bool pays(const PairBlock& block, std::span<const std::uint32_t> order,
                   simd::EndStates rows, std::size_t dfas);

  /// It refers to the panels, and to the order of the rows, which on the diagonal is the columns'
  /// too.
  DifferenceCounter(const PairBlock& block, std::span<const std::uint32_t> order,
                    CounterPanels& counters);

  /// May sort the end states in place. At most simd::kMaxCount DFAs in all between drains.
  void add(simd::EndStates rows, simd::EndStates columns, std::size_t dfas);
  /// Adds `weight` times the counts to sums[row * stride + column], and resets them. On the
  /// diagonal, a pair's count goes to just one of its two places.
  void drain(std::uint64_t weight, std::uint64_t* sums, std::size_t stride);

 private:
  void count_pass();
  simd::Line* lines_at(std::size_t first_column);

  PairBlock block_;
  std::span<const std::uint32_t> order_;
  CounterPanels& counters_;
  std::size_t dfas_ = 0;  ///< In the pass so far.
  std::size_t stride_;
  std::vector<std::uint8_t> sorted_ends_;  ///< The rows', as [DFA][row].
  std::vector<simd::Line> lines_;
  simd::Differences differences_;
  std::vector<std::uint16_t> surpluses_;  ///< For each row, the 1 that each difference adds.
};

}  // namespace nerode
