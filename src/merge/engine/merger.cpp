#include "merge/engine/merger.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/huge_pages.hpp"

namespace nerode::merge {
namespace {

/// Pairs are folded a wave at a time, which overlaps their cache misses. What a wave has no room
/// for waits on a stack, so that the fold reaches the labels, which lie deep, long before a queue
/// would.
constexpr std::size_t kWave = 16;
constexpr std::size_t kStepsBetweenPolls = std::size_t{1} << 21;

constexpr auto kAsItIs = [](const NodePair& /*pair*/) { return true; };

/// The bit just above each child that the cell has.
Cell children_present(Cell cell) {
  constexpr Cell kChildren = kChildMask << 32 | kChildMask;
  return ((cell & kChildren) + kChildren) & ~kChildren;
}

}  // namespace

Merger::Merger(const Tree& tree, const Worth& worth)
    : labels_(tree.nodes().labels.begin(), tree.nodes().labels.end()),
      worth_(labels_.empty() ? Worth()
             : worth.empty() ? Worth(tree.sample().labelling().size(), 1)
                             : worth),
      two_labels_{{0, worth.empty() ? 1 : worth.back(), worth.empty() ? 1 : worth.front()}},
      log_(std::make_unique_for_overwrite<Step[]>(2 * tree.cells().size())),
      pending_(std::make_unique_for_overwrite<Pair[]>(tree.cells().size())),
      used_end_(log_.get() + (tree.stop_test() ? 2 * kStepsBetweenPolls : 2 * tree.cells().size())),
      stop_test_(tree.stop_test()) {
  reserve_in_huge_pages(cells_, tree.cells().size());
  cells_.assign(tree.cells().begin(), tree.cells().end());
  ask_for_huge_pages(log_.get(), 2 * cells_.size());
}

[[gnu::cold]] bool Merger::use_more_log(const Step* step, bool may_give_up) {
  if (may_give_up && stop_test_()) return false;
  const auto left = static_cast<std::size_t>(log_.get() + 2 * cells_.size() - step);
  used_end_ = step + std::min(kStepsBetweenPolls, left);
  return true;
}

template <typename Resolve>
Evidence Merger::fold(Pair first, Resolve resolve, bool may_give_up) {
  if (labels_.empty()) return fold_by(two_labels_, first, resolve, may_give_up);
  return fold_by(ManyLabels{labels_.data(), worth_.data()}, first, resolve, may_give_up);
}

template <typename Policy, typename Resolve>
Evidence Merger::fold_by(const Policy& policy, Pair first, Resolve resolve, bool may_give_up) {
  Cell* const cells = cells_.data();
  Pair* waiting = pending_.get();
  Step* step = log_.get() + logged_;
  Evidence matches = 0;
  // Each pair has two fixed slots for its children in the next wave, and a mask tells which of
  // them hold a pair. So no branch and no address of a store waits for a load.
  std::array<std::array<Pair, 2 * kWave>, 2> waves;
  Pair* wave = waves[0].data();
  Pair* next = waves[1].data();
  wave[0] = first;
  for (std::uint64_t held = 1; held != 0;) {
    if (step > used_end_ && !use_more_log(step, may_give_up)) {
      end_fold(step);
      return kConflict;
    }
    std::uint64_t next_held = 0;
    for (unsigned slot = 0; held != 0 && slot < 2 * kWave; held &= held - 1, slot += 2) {
      Pair pair = wave[std::countr_zero(held)];
      if (!resolve(pair)) continue;
      const Cell kept = cells[pair.kept];
      const Cell absorbed = cells[pair.absorbed];
      *step++ = {pair.kept, pair.absorbed, kept};
      if (!policy.compatible(pair, kept, absorbed)) {
        end_fold(step);
        return kConflict;
      }
      matches += policy.evidence(pair, kept, absorbed);
      policy.absorb(pair, kept, absorbed);
      const Cell present = children_present(kept);
      const Cell both = present & children_present(absorbed);
      cells[pair.kept] = kept | (absorbed & ~(present - (present >> kChildBits)));
      next[slot] = {child_of(kept, 0), child_of(absorbed, 0)};
      next[slot + 1] = {child_of(kept, 1), child_of(absorbed, 1)};
      next_held |= ((both >> kChildBits | both >> (kChildBits + 31)) & 3) << slot;
    }
    for (; held != 0; held &= held - 1) *waiting++ = wave[std::countr_zero(held)];
    if (next_held == 0 && waiting != pending_.get()) {
      const auto count = std::min<std::ptrdiff_t>(waiting - pending_.get(), kWave);
      waiting -= count;
      std::copy_n(waiting, count, next);
      next_held = (std::uint64_t{1} << count) - 1;
    }
    std::swap(wave, next);
    held = next_held;
  }
  end_fold(step);
  return matches;
}

NodePair Merger::redirect(Edge blue, Node red) {
  const Node absorbed = target(blue);
  write(blue.parent, with_child(cells_[blue.parent], blue.bit, red));
  return {red, absorbed};
}

Evidence Merger::merge(Edge blue, Node red) { return fold(redirect(blue, red), kAsItIs, false); }

Evidence Merger::merge_unless_late(Edge blue, Node red) {
  return fold(redirect(blue, red), kAsItIs, true);
}

Evidence Merger::try_merge(Edge blue, Node red) {
  if (((cells_[red] | cells_[target(blue)]) & kLabels) == kLabels) return kConflict;
  const std::size_t start = mark();
  const Evidence evidence = merge_unless_late(blue, red);
  undo(start);
  return evidence;
}

Evidence Merger::unite(Node one, Node other, std::vector<Node>& leaders) {
  // Linking by a scrambled number keeps the forest shallow with nothing more to undo. The root,
  // at priority 0, always leads.
  const auto priority = [](Node node) { return (node - kRoot) * 0x9E3779B1U; };
  const std::size_t start = mark();
  const auto to_leaders = [&](Pair& pair) {
    pair = {leader_of(pair.kept, leaders), leader_of(pair.absorbed, leaders)};
    if (priority(pair.absorbed) < priority(pair.kept)) std::swap(pair.kept, pair.absorbed);
    leaders[pair.absorbed] = pair.kept;
    return pair.kept != pair.absorbed;
  };
  const Evidence evidence = fold({one, other}, to_leaders, false);
  if (evidence == kConflict) separate(start, leaders);
  return evidence;
}

void Merger::separate(std::size_t mark, std::vector<Node>& leaders) {
  for (const Step& step : steps_since(mark)) leaders[step.absorbed] = step.absorbed;
  undo(mark);
}

std::vector<Cell> follow_leaders(std::span<const Cell> folded, const std::vector<Node>& leaders) {
  std::vector<Cell> cells(folded.begin(), folded.end());
  for (Cell& cell : cells) {
    for (unsigned bit = 0; bit < 2; ++bit) {
      cell = with_child(cell, bit, leader_of(child_of(cell, bit), leaders));
    }
  }
  return cells;
}

}  // namespace nerode::merge
