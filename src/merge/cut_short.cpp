#include "merge/cut_short.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "nerode/automata/minimise.hpp"

namespace nerode::merge {
namespace {

constexpr std::size_t kQuickTransitions = std::size_t{1} << 18;
/// Pairs of nodes folded, and tries: about a fifth of a second.
constexpr std::size_t kFinishingWork = 12'000'000;

std::size_t quick_states(const Tree& tree) {
  return kQuickTransitions / std::max<std::size_t>(tree.alphabet().size(), 2);
}

/// False if the work ran out first.
bool merge_first_fits(Folder& folder) {
  std::vector<Node> reds;
  std::deque<Edge> edges;
  std::unordered_set<Node> opened;
  const auto open = [&](Node node) {
    if (!opened.insert(node).second) return;
    if ((folder.cell(node) & kRed) == 0) folder.paint_red(node);
    if ((folder.cell(node) & kInner) == 0) reds.push_back(node);
    for (unsigned bit = 0; bit < 2; ++bit) {
      if (folder.target({node, bit}) != kNoNode) edges.push_back({node, bit});
    }
  };
  std::size_t work = 0;
  const auto merges = [&](Edge blue, Node red) {
    const std::size_t mark = folder.mark();
    const bool fits = folder.merge(blue, red) != kConflict;
    work += 1 + folder.take_work();
    if (!fits) folder.undo(mark);
    // A red state that is not open yet offers its edges when it is.
    folder.for_each_gained_edge(mark, [&](Edge gained) {
      if (opened.contains(gained.parent)) edges.push_back(gained);
    });
    return fits || work > kFinishingWork;
  };

  folder.take_work();
  for (open(kRoot); !edges.empty() && work <= kFinishingWork; edges.pop_front()) {
    const Edge edge = edges.front();
    const Node node = folder.target(edge);
    const bool blue = (folder.cell(node) & (kRed | kInner)) == 0;
    if (!blue || std::ranges::none_of(reds, [&](Node red) { return merges(edge, red); }))
      open(node);
  }
  return work <= kFinishingWork;
}

}  // namespace

std::optional<Dfa> small_language(const Tree& tree, std::span<const Cell> cells) {
  const Dfa dfa = partial_dfa(tree, cells, 0, quick_states(tree));
  return dfa.states() <= quick_states(tree) ? std::optional(minimise(dfa)) : std::nullopt;
}

Dfa red_language(const Tree& tree, std::span<const Cell> cells) {
  return minimise(partial_dfa(tree, cells, kRed, quick_states(tree)));
}

Learned cut_short(const Tree& tree, Folder& folder) {
  std::optional<Dfa> dfa = small_language(tree, folder.cells());
  if (!dfa)
    dfa = merge_first_fits(folder) ? language_of(tree, folder.cells())
                                   : small_language(tree, folder.cells());
  const bool consistent = dfa && tree.whole();
  return {.dfa = dfa ? std::move(*dfa) : red_language(tree, folder.cells()),
          .timed_out = true,
          .consistent = consistent};
}

}  // namespace nerode::merge
