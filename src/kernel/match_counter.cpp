#include "kernel/match_counter.hpp"

#include <bit>
#include <limits>
#include <utility>

#include "core/huge_pages.hpp"
#include "core/rounding.hpp"
#include "simd/compare_ends.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMinSelections = 16;
constexpr std::size_t kMaxSelections = 256;
constexpr std::size_t kMaxLineValues = simd::kMaxLines / kMinSelections;
constexpr std::size_t kMaxGroupValues = 3;

/// As many selections as keep the lines in the second-level cache.
simd::Pass full_pass(std::size_t values, bool zero_never_matches) {
  simd::Pass pass{values, zero_never_matches, values <= kMaxGroupValues ? 3U : 1U, 0, 0};
  const std::size_t most = pass.choices() <= 8 ? kMaxSelections : kMaxSelections / 2;
  pass.selections = values > kMaxLineValues
                        ? 64
                        : std::min(most, std::bit_floor(simd::kMaxLines / pass.choices()));
  pass.dfas = pass.group * pass.selections;
  return pass;
}

double average_rows(const PairBlock& block) {
  const auto rows = static_cast<double>(block.rows);
  if (!block.upper_half) return rows;
  const double idle = std::max(0.0, rows - simd::kLineColumns) / 2;
  return rows - idle * rows / static_cast<double>(block.columns);
}

double line_cycles(const PairBlock& block) {
  if (block.values > kMaxLineValues) return std::numeric_limits<double>::infinity();
  const simd::Pass pass = full_pass(block.values, false);
  const double per_row =
      (pass.group == 1 ? 1 : 2.0 / 3) * (3 + 110 / static_cast<double>(pass.selections));
  return cycles_by_lines(block, per_row, pass.choices());
}

double comparison_cycles(const PairBlock& block) {
  const std::size_t at_once = block.values <= simd::kMaxByteValues ? 128 : 64;
  return static_cast<double>(divide_up(block.columns, at_once)) * (3 * average_rows(block) + 15);
}

}  // namespace

double cycles_by_lines(const PairBlock& block, double per_row, std::size_t choices) {
  return static_cast<double>(divide_up(block.columns, simd::kLineColumns)) *
         (per_row * average_rows(block) + 150 + 5 * static_cast<double>(choices));
}

double counting_cycles_per_dfa(const PairBlock& block) {
  return std::min(line_cycles(block), comparison_cycles(block));
}

std::size_t dfas_per_pass(std::size_t values) { return full_pass(values, false).dfas; }

void MatchCounter::start(const PairBlock& block) {
  block_ = block;
  by_lines_ = line_cycles(block) < comparison_cycles(block);
  added_ = 0;
  counters_.start(block);
  if (by_lines_) {
    const simd::Pass pass = full_pass(block.values, block.zero_never_matches);
    lines_.resize(2 * pass.lines());
    selections_.resize(round_up(block.rows, simd::kRowsInBand) * pass.selections);
  }
}

void MatchCounter::add(simd::EndStates rows, simd::EndStates columns, std::size_t dfas) {
  simd::Pass pass = full_pass(block_.values, block_.zero_never_matches);
  pass.dfas = dfas;
  pass.selections = std::max(kMinSelections, std::bit_ceil(divide_up(dfas, pass.group)));
  added_ += dfas;
  if (by_lines_) simd::select_lines(pass, rows, block_.rows, selections_.data());
  for (std::size_t first = 0; first < block_.columns; first += simd::kLineColumns) {
    if (by_lines_) {
      simd::build_lines(pass, columns.from(first), lines_.data());
      simd::add_lines(pass, lines_.data(), selections_.data(), added_, counters_.to_add_to(first));
    } else {
      const std::size_t width = std::min(simd::kLineColumns, block_.columns - first);
      simd::add_comparisons(pass, rows, columns.from(first), width, counters_.to_add_to(first));
    }
  }
}

void CounterPanels::start(const PairBlock& block) {
  block_ = block;
  // A drain leaves zeros behind, so only an interrupted block needs clearing.
  if (!std::exchange(clear_, true)) counters_.clear();
  const std::size_t needed = block.rows * divide_up(block.columns, simd::kLineColumns);
  reserve_in_huge_pages(counters_, needed);
  counters_.resize(std::max(counters_.size(), needed));
}

std::span<simd::Counters> CounterPanels::at(std::size_t first_column) {
  const std::size_t rows =
      block_.upper_half ? std::min(block_.rows, first_column + simd::kLineColumns) : block_.rows;
  return {counters_.data() + first_column / simd::kLineColumns * block_.rows, rows};
}

}  // namespace nerode
