#include "kernel/difference_counter.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/huge_pages.hpp"
#include "core/rounding.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMostDifferenceValues = 32;

std::size_t dfas_in_pass(std::size_t values) {
  return std::min(simd::kMaxDifferences, simd::kDifferenceLines / values);
}

}  // namespace

std::vector<std::uint32_t> order_by_endings(std::span<const Word> words) {
  std::vector<std::uint32_t> order(words.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, std::ranges::lexicographical_compare,
                    [&](std::uint32_t place) { return std::views::reverse(words[place]); });
  return order;
}

bool DifferenceCounter::pays(const PairBlock& block, std::span<const std::uint32_t> order,
                             simd::EndStates rows, std::size_t dfas) {
  if (block.values > kMostDifferenceValues || order.size() < simd::kLineColumns) return false;
  double looks = 0;
  double differences = 0;
  for (std::size_t dfa = 0; dfa < dfas; ++dfa) {
    for (std::size_t row = 1 + dfa % 32; row < order.size(); row += 32, ++looks)
      differences += rows.under(dfa)[order[row]] != rows.under(dfa)[order[row - 1]] ? 1 : 0;
  }
  const double share = differences / looks;
  const double per_row = 6.2 * share + 150 / static_cast<double>(dfas_in_pass(block.values));
  return cycles_by_lines(block, per_row, block.values) +
             (1.2 + 2.5 * share) * static_cast<double>(block.rows) <
         counting_cycles_per_dfa(block);
}

DifferenceCounter::DifferenceCounter(const PairBlock& block, std::span<const std::uint32_t> order,
                                     CounterPanels& counters)
    : block_(block),
      order_(order),
      counters_(counters),
      stride_(round_up(block.rows, 128) + 64),  // An odd number of cache lines.
      sorted_ends_(in_huge_pages<std::uint8_t>((dfas_in_pass(block.values) + 1) * stride_)),
      lines_(in_huge_pages<simd::Line>(divide_up(block.columns, simd::kLineColumns) *
                                       (simd::kDifferenceLines + 1))),
      surpluses_(block.rows) {
  counters_.start(block);
}

simd::Line* DifferenceCounter::lines_at(std::size_t first_column) {
  return &lines_[first_column / simd::kLineColumns * (simd::kDifferenceLines + 1)];
}

void DifferenceCounter::add(simd::EndStates rows, simd::EndStates columns, std::size_t dfas) {
  if (dfas_ + dfas > dfas_in_pass(block_.values)) count_pass();
  for (std::size_t dfa = 0; dfa < dfas; ++dfa) {
    std::uint16_t* const ends = rows.under(dfa);
    std::uint8_t* const first = &sorted_ends_[(dfas_ + dfa) * stride_];
    std::uint8_t* sorted = first;
#pragma GCC unroll 8
    for (const std::uint32_t row : order_) *sorted++ = static_cast<std::uint8_t>(ends[row]);
    if (block_.upper_half) std::copy(first, sorted, ends);
  }
  const simd::Pass pass{block_.values, block_.zero_never_matches, 1, dfas, dfas};
  for (std::size_t first = 0; first < block_.columns; first += simd::kLineColumns)
    simd::build_lines(pass, columns.from(first), lines_at(first) + dfas_ * block_.values);
  dfas_ += dfas;
}

void DifferenceCounter::count_pass() {
  simd::list_differences(
      {sorted_ends_.data(), stride_, std::exchange(dfas_, 0), block_.rows, block_.values},
      differences_);
  for (std::size_t row = 0; row < block_.rows; ++row)
    surpluses_[row] += differences_.starts[row + 1] - differences_.starts[row];
  for (std::size_t first = 0; first < block_.columns; first += simd::kLineColumns)
    simd::add_differences(lines_at(first), differences_, counters_.to_add_to(first));
}

void DifferenceCounter::drain(std::uint64_t weight, std::uint64_t* sums, std::size_t stride) {
  count_pass();
  // They wrap round, as the counters do.
  std::vector<std::uint16_t> counts(round_up(block_.columns, simd::kLineColumns));
  for (std::size_t row = 0; row < block_.rows; ++row) {
    const std::size_t begin = block_.upper_half ? row : 0;
    const std::uint16_t surplus = std::exchange(surpluses_[row], 0);
    for (std::size_t first = begin - begin % simd::kLineColumns; first < block_.columns;
         first += simd::kLineColumns) {
      simd::Counters& own = counters_.at(first)[row];
      simd::planes_to_numbers(own);
      for (std::size_t i = 0; i < simd::kLineColumns; ++i)
        counts[first + i] += own.numbers()[i] - surplus;
      own = {};
    }
    std::uint64_t* const of_row = sums + order_[row] * stride;
    for (std::size_t column = begin, end = block_.columns; column < end; ++column)
      of_row[block_.upper_half ? order_[column] : column] += weight * counts[column];
  }
  counters_.mark_clear();
}

}  // namespace nerode
