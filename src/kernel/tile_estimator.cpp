#include "kernel/tile_estimator.hpp"

#include <algorithm>

#include "core/huge_pages.hpp"
#include "kernel/difference_counter.hpp"
#include "kernel/transpose.hpp"

namespace nerode {

void TileEstimator::count(const Tile& tile, Part part, const Context& context) {
  layout_.emplace(*problem_, tile);
  reserve_in_huge_pages(sums_, pairs() + layout_->levels().size());
  sums_.assign(pairs() + layout_->levels().size(), 0);
  sides_.clear();
  by_endings_.clear();
  below_diagonal_ = false;
  for (const Term& term : problem_->mixture().terms) count_term(term, part.of(term.dfas), context);
  if (below_diagonal_) fold_into_upper_triangle(sums_.data(), layout_->columns().size());
}

void TileEstimator::adopt(const Tile& tile, std::span<const std::uint64_t> sums) {
  layout_.emplace(*problem_, tile);
  sums_.assign(sums.begin(), sums.end());
  sides_.clear();
}

void TileEstimator::count_term(const Term& term, Range dfas, const Context& context) {
  const TermWork work = layout_->work(term);
  if (work.words.empty() || dfas.empty()) return;
  Runner runner(*term.family, work.words, problem_->by_acceptance());
  if (count_by_differences(term, work, runner, dfas, context)) return;
  const std::size_t pass = dfas_per_pass(problem_->by_acceptance() ? 2 : term.family->states());
  const std::size_t between_drains = simd::kMaxCount / pass * pass;
  const std::size_t blocks = work.blocks.size();
  for (std::size_t b = 0; b < blocks; ++b) counters_[b].start(work.blocks[b].shape);

  for (std::size_t done = 0; done < dfas.size();) {
    const std::size_t now = std::min(pass, dfas.size() - done);
    const simd::EndStates ends = runner.run(dfas.begin + done, now, context);
    done += now;
    if (problem_->needs_own_sums()) add_own_sums(term, work, ends, now);
    for (std::size_t b = 0; b < blocks; ++b) {
      const TermBlock& block = work.blocks[b];
      counters_[b].add(ends.from(work.place(block.down.begin)),
                       ends.from(work.place(block.across.begin)), now);
      if (done % between_drains == 0 || done == dfas.size()) drain(term, block, counters_[b]);
    }
  }
}

bool TileEstimator::count_by_differences(const Term& term, const TermWork& work, Runner& runner,
                                         Range dfas, const Context& context) {
  constexpr std::size_t kDfasToJudge = 32;
  if (problem_->universal() || work.blocks[0].transposed || dfas.size() < 16 * kDfasToJudge)
    return false;
  const PairBlock& block = work.blocks[0].shape;
  if (by_endings_.empty()) by_endings_ = order_by_endings(std::span(work.words).first(block.rows));
  if (!DifferenceCounter::pays(block, by_endings_, runner.run(dfas.begin, kDfasToJudge, context),
                               kDfasToJudge))
    return false;
  DifferenceCounter counter(block, by_endings_, counters_[0].panels());
  for (std::size_t done = 0, undrained = 0; done < dfas.size();) {
    const std::size_t now =
        std::min({DifferenceCounter::kDfasAtOnce, dfas.size() - done, simd::kMaxCount - undrained});
    const simd::EndStates ends = runner.run(dfas.begin + done, now, context);
    counter.add(ends, ends.from(work.place(work.blocks[0].across.begin)), now);
    done += now;
    undrained = (undrained + now) % simd::kMaxCount;
    if (undrained == 0 || done == dfas.size())
      counter.drain(term.weights[0], sums_.data(), block.columns);
  }
  below_diagonal_ = block.upper_half;
  return true;
}

void TileEstimator::add_own_sums(const Term& term, const TermWork& work, simd::EndStates ends,
                                 std::size_t dfas) {
  const std::vector<std::size_t>& levels = layout_->levels();
  for (const Range side : {work.rows, work.columns}) {
    for (std::size_t i = side.begin; i < side.end && levels[i] <= term.last_level(); ++i) {
      std::uint64_t accepting = 0;
      for (std::size_t dfa = 0; dfa < dfas; ++dfa) accepting += ends.under(dfa)[work.place(i)];
      sums_[pairs() + i] += accepting * term.weights[levels[i] - term.first_level];
    }
  }
}

void TileEstimator::drain(const Term& term, const TermBlock& block, MatchCounter& counter) {
  const std::size_t width = layout_->columns().size();
  const std::size_t* levels = layout_->levels().data();
  counter.drain([&](std::size_t offset, std::size_t first, std::span<const std::uint16_t> counts) {
    const std::size_t down = block.down.begin + offset;
    const std::size_t mirrored = layout_->diagonal() && offset > first ? offset - first : 0;
    const std::size_t across = block.across.begin + first + mirrored;
    counts = counts.subspan(mirrored);
    const std::size_t row = block.transposed ? across : down;
    const std::size_t column = (block.transposed ? down : across) - layout_->columns().begin;
    std::uint64_t* sums = sums_.data() + row * width + column;
    const std::size_t stride = block.transposed ? width : 1;
    const std::size_t own_level = levels[down];
    if (stride == 1 && own_level <= levels[across] &&
        term.weights[own_level - term.first_level] == 1) {  // The usual case vectorises.
      for (std::size_t i = 0; i < counts.size(); ++i) sums[i] += counts[i];
      return;
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const std::size_t level = std::min(own_level, levels[across + i]);
      sums[i * stride] += counts[i] * term.weights[level - term.first_level];
    }
  });
}

void TileEstimator::prepare_entries() {
  const std::size_t width = layout_->columns().size();
  if (layout_->diagonal()) transpose(sums_.data(), width, width, width, sums_.data(), width);
  for (const std::size_t level : layout_->levels()) {
    sides_.push_back(problem_->side(level, sums_[pairs() + sides_.size()]));
  }
  row_entries_.resize(width);
}

void TileEstimator::compute_row(std::size_t row) {
  const Range columns = layout_->columns();
  const std::uint64_t* sums = sums_.data() + row * columns.size();
  for (std::size_t first = columns.begin; first < columns.end;) {
    const Range alike = layout_->with_levels(columns, sides_[first].level, sides_[first].level);
    problem_->write_entries(sides_[row], {&sides_[first], alike.size()},
                            sums + first - columns.begin, &row_entries_[first - columns.begin]);
    first = alike.end;
  }
  if (const std::optional<std::size_t> twin = layout_->column_equal_to(row)) {
    row_entries_[*twin] = problem_->own_entry(sides_[row].level, sums[*twin]);
  }
}

template <typename Real>
void TileEstimator::write_rows(Range rows, Real* first, std::size_t stride) {
  if (sides_.empty()) prepare_entries();
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    compute_row(layout_->row_places()[row]);
    Real* entry = first + (row - rows.begin) * stride;
    for (const std::size_t place : layout_->column_places()) {
      *entry++ = static_cast<Real>(row_entries_[place]);
    }
  }
}

template void TileEstimator::write_rows(Range, float*, std::size_t);
template void TileEstimator::write_rows(Range, double*, std::size_t);

}  // namespace nerode
