#include "merge/engine/cut_short.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "merge/engine/quotient.hpp"

namespace nerode::merge {
namespace {

constexpr std::size_t kQuickTransitions = std::size_t{1} << 18;
/// Pairs of nodes folded, and tries: about a fifth of a second. Merges that fail jump about the
/// tree and miss the cache, so theirs count for more.
constexpr std::size_t kFinishingWork = 12'000'000;
constexpr std::size_t kCostOfFailing = 4;

std::size_t quick_states(const Tree& tree) {
  return kQuickTransitions / std::max<std::size_t>(tree.alphabet().size(), 2);
}

/// False if the work ran out first.
bool merge_first_fits(Merger& merger) {
  std::vector<Node> reds;
  std::deque<Edge> edges;
  std::unordered_set<Node> opened;
  const auto open = [&](Node node) {
    if (!opened.insert(node).second) return;
    if ((merger.cell(node) & kRed) == 0) merger.paint_red(node);
    if ((merger.cell(node) & kInner) == 0) reds.push_back(node);
    for (unsigned bit = 0; bit < 2; ++bit) {
      if (merger.target({node, bit}) != kNoNode) edges.push_back({node, bit});
    }
  };
  std::size_t work = 0;
  const auto merges = [&](Edge blue, Node red) {
    merger.forget();
    const bool fits = merger.merge_unless_late(blue, red) != kConflict;
    work += (1 + merger.take_work()) * (fits ? 1 : kCostOfFailing);
    if (!fits) merger.undo(0);
    // A red state that is not open yet offers its edges when it is.
    merger.for_each_gained_edge(0, [&](Edge gained) {
      if (opened.contains(gained.parent)) edges.push_back(gained);
    });
    return fits || work > kFinishingWork;
  };

  merger.take_work();
  for (open(kRoot); !edges.empty() && work <= kFinishingWork; edges.pop_front()) {
    const Edge edge = edges.front();
    const Node node = merger.target(edge);
    const bool blue = (merger.cell(node) & (kRed | kInner)) == 0;
    if (!blue || std::ranges::none_of(reds, [&](Node red) { return merges(edge, red); }))
      open(node);
  }
  return work <= kFinishingWork;
}

}  // namespace

std::optional<Dfa> small_quotient(const Tree& tree, Nodes folded) {
  const Dfa dfa = partial_dfa(tree, folded, 0, quick_states(tree));
  return dfa.states() <= quick_states(tree) ? std::optional(finished(tree, dfa)) : std::nullopt;
}

Dfa red_quotient(const Tree& tree, Nodes folded) {
  return finished(tree, partial_dfa(tree, folded, kRed, quick_states(tree)));
}

Learned cut_short(const Tree& tree, Merger& merger) {
  std::optional<Dfa> dfa = small_quotient(tree, merger.nodes());
  if (!dfa)
    dfa = merge_first_fits(merger) ? quotient_of(tree, merger.nodes())
                                   : small_quotient(tree, merger.nodes());
  const bool consistent = dfa && tree.whole();
  return {.dfa = dfa ? std::move(*dfa) : red_quotient(tree, merger.nodes()),
          .timed_out = true,
          .consistent = consistent};
}

}  // namespace nerode::merge
