#include "kernel/tile_layout.hpp"

#include <algorithm>

#include "core/rounding.hpp"
#include "kernel/runner.hpp"

namespace nerode {

TileLayout::TileLayout(const GramProblem& problem, const Tile& tile)
    : problem_(&problem),
      diagonal_(problem.symmetric() && tile.rows == tile.columns),
      rows_(distinct_strings(problem.rows(), tile.rows.begin, tile.rows.size())),
      columns_(distinct_strings(problem.columns(), tile.columns.begin,
                                diagonal_ ? 0 : tile.columns.size())),
      levels_(rows_.strings.size() + columns_.strings.size()) {
  for (std::size_t i = 0; i < levels_.size(); ++i) levels_[i] = problem.level(word(i));
}

Range TileLayout::with_levels(Range side, std::size_t first, std::size_t last) const {
  const std::size_t* levels = levels_.data();
  return {static_cast<std::size_t>(std::lower_bound(levels + side.begin, levels + side.end, first) -
                                   levels),
          static_cast<std::size_t>(std::upper_bound(levels + side.begin, levels + side.end, last) -
                                   levels)};
}

std::optional<std::size_t> TileLayout::column_equal_to(std::size_t row) const {
  if (diagonal_) return row;
  // Offsets are a range with one element for each word, which is all that the search needs.
  const auto starts = columns_.strings.offsets().first(columns().size());
  const auto found = std::ranges::partition_point(starts, [&](const std::size_t& start) {
    return shortlex_less(columns_.strings[&start - starts.data()], word(row));
  });
  const std::size_t place = found - starts.begin();
  if (found == starts.end() || !std::ranges::equal(columns_.strings[place], word(row))) return {};
  return place;
}

TermBlock TileLayout::oriented(Range rows, Range columns, const Term& term) const {
  const bool acceptance = problem_->by_acceptance();
  const std::size_t values = acceptance ? 2 : term.family->states();
  const PairBlock upright{rows.size(), columns.size(), diagonal_, values, acceptance};
  const PairBlock turned{columns.size(), rows.size(), false, values, acceptance};
  if (!diagonal_ && counting_cycles_per_dfa(turned) < counting_cycles_per_dfa(upright)) {
    return {columns, rows, true, turned};
  }
  return {rows, columns, false, upright};
}

TermWork TileLayout::work(const Term& term) const {
  // A pair counts if one string's level has a weight, and the other's is no lower and in reach.
  const Range weighted_rows = with_levels(rows(), term.first_level, term.last_level());
  const Range weighted_columns = with_levels(columns(), term.first_level, term.last_level());
  const std::size_t reach = problem_->reach(term.last_level());
  const Range all_rows =
      weighted_columns.empty() ? weighted_rows : with_levels(rows(), term.first_level, reach);
  const Range all_columns =
      weighted_rows.empty() ? weighted_columns : with_levels(columns(), term.first_level, reach);

  TermWork work{all_rows, diagonal_ ? Range{} : all_columns, {}, {}};
  if (!weighted_rows.empty() && !all_columns.empty()) {
    work.blocks.push_back(oriented(weighted_rows, all_columns, term));
  }
  const Range longer_rows{weighted_rows.end, all_rows.end};
  if (!diagonal_ && !longer_rows.empty()) {
    work.blocks.push_back(oriented(longer_rows, weighted_columns, term));
  }
  // Only `acceptance` has to estimate a string's entry with itself.
  if (diagonal_ && all_rows.size() == 1 && !problem_->by_acceptance()) return {};
  if (work.blocks.empty() && !problem_->needs_own_sums()) return {};
  for (const Range side : {work.rows, work.columns}) {
    for (std::size_t i = side.begin; i < side.end; ++i) work.words.push_back(word(i));
  }
  return work;
}

double TileLayout::counting_seconds(Part part, const Context& context) const {
  constexpr double kCyclesPerSecond = 3e9;
  constexpr double kCyclesToDrainPair = 4;
  constexpr double kCyclesToLayOutSymbol = 4;
  double cycles = 2 * static_cast<double>(rows().size() * columns().size());
  for (const Term& term : problem_->mixture().terms) {
    if (context.should_stop()) throw Interrupted();
    const std::size_t dfas = part.of(term.dfas).size();
    const TermWork own = dfas == 0 ? TermWork{} : work(term);
    if (own.words.empty()) continue;
    cycles += plan_run(*term.family, own.words).cycles_per_dfa * static_cast<double>(dfas);
    for (const Word run : own.words)
      cycles += kCyclesToLayOutSymbol * static_cast<double>(run.size());
    for (const TermBlock& block : own.blocks) {
      const std::size_t drained =
          divide_up(dfas, simd::kMaxCount) * block.shape.rows * block.shape.columns;
      cycles += counting_cycles_per_dfa(block.shape) * static_cast<double>(dfas) +
                kCyclesToDrainPair * static_cast<double>(drained);
    }
  }
  return cycles / kCyclesPerSecond;
}

}  // namespace nerode
