#include "merge/folder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace nerode::merge {
namespace {

/// Pairs are folded this many at a time from the top of a stack. A batch overlaps its cache misses,
/// and the stack reaches the labels, which lie deep, long before a queue would.
constexpr std::ptrdiff_t kFoldBatch = 8;

}  // namespace

Folder::Folder(const Tree& tree)
    : cells_(tree.cells()),
      log_(std::make_unique_for_overwrite<Step[]>(2 * cells_.size())),
      pending_(std::make_unique_for_overwrite<Pair[]>(cells_.size() + kFoldBatch)) {}

template <typename Resolve>
Evidence Folder::fold(Pair first, Resolve resolve) {
  Cell* const cells = cells_.data();
  Pair* const bottom = pending_.get();
  Pair* top = bottom;
  Step* step = log_.get() + logged_;
  Evidence matches = 0;
  *top++ = first;
  while (top != bottom) {
    std::array<Pair, kFoldBatch> batch;
    const std::ptrdiff_t count = std::min(top - bottom, kFoldBatch);
    top -= count;
    std::copy_n(top, kFoldBatch, batch.begin());
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      Pair pair = batch[i];
      if (!resolve(pair)) continue;
      const Cell kept = cells[pair.kept];
      const Cell absorbed = cells[pair.absorbed];
      *step++ = {pair.kept, pair.absorbed, kept};
      if (((kept | absorbed) & kLabels) == kLabels) {
        logged_ = step - log_.get();
        return kConflict;
      }
      matches += (kept & absorbed & kLabels) != 0 ? 1 : 0;
      Cell taken = 0;
      for (unsigned bit = 0; bit < 2; ++bit) {
        const Pair children{child_of(kept, bit), child_of(absorbed, bit)};
        *top = children;
        top += std::min(children.kept, children.absorbed) != kNoNode ? 1 : 0;
        taken |= Cell{children.kept != kNoNode} * kChildMask << (32 * bit);
      }
      cells[pair.kept] = kept | (absorbed & ~taken);
    }
  }
  logged_ = step - log_.get();
  return matches;
}

Evidence Folder::merge(Edge blue, Node red) {
  const Node absorbed = target(blue);
  write(blue.parent, with_child(cells_[blue.parent], blue.bit, red));
  return fold({red, absorbed}, [](const Pair&) { return true; });
}

Evidence Folder::try_merge(Edge blue, Node red) {
  if (((cells_[red] | cells_[target(blue)]) & kLabels) == kLabels) return kConflict;
  const std::size_t start = mark();
  const Evidence evidence = merge(blue, red);
  undo(start);
  return evidence;
}

bool Folder::unite(Node one, Node other, std::vector<Node>& leaders) {
  // Linking by a scrambled number keeps the forest shallow with nothing more to undo. The root,
  // at priority 0, always leads.
  const auto priority = [](Node node) { return (node - kRoot) * 0x9E3779B1U; };
  const std::size_t start = mark();
  const Evidence evidence = fold({one, other}, [&](Pair& pair) {
    pair = {leader_of(pair.kept, leaders), leader_of(pair.absorbed, leaders)};
    if (priority(pair.absorbed) < priority(pair.kept)) std::swap(pair.kept, pair.absorbed);
    leaders[pair.absorbed] = pair.kept;
    return pair.kept != pair.absorbed;
  });
  if (evidence != kConflict) return true;
  for (const Step& step : steps_since(start)) leaders[step.absorbed] = step.absorbed;
  undo(start);
  return false;
}

}  // namespace nerode::merge
