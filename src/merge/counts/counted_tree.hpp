#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include "core/huge_pages.hpp"
#include "merge/engine/tree.hpp"

namespace nerode::merge {

inline constexpr std::size_t kNodesBuiltAtOnce = 100'000;

template <typename Counts>
struct CountedNode {
  Node first_child = kNoNode;
  Node next_sibling = kNoNode;
  std::uint32_t uses = 0;  ///< Of the transition into it, by strings that count.
  Symbol symbol = 0;       ///< Of that transition.
  bool red = false;
  Counts counts = {};
};

template <typename Counts>
using CountedTree = std::vector<CountedNode<Counts>>;

/// The prefix tree of the labelled strings, in preorder. A weight is rounded to a number of
/// repeats. After a stop it holds only some of the strings.
template <typename Likelihood>
CountedTree<typename Likelihood::Counts> counted_tree(const Sample& sample,
                                                      const Likelihood& likelihood,
                                                      const Context& context = {}) {
  std::vector<std::size_t> order(sample.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, std::ranges::lexicographical_compare,
                    [&](std::size_t row) { return sample[row]; });

  CountedTree<typename Likelihood::Counts> nodes;
  // Pages that shared prefixes leave unused are never touched.
  reserve_in_huge_pages(nodes, sample.strings().symbols().size() + kRoot + 1);
  nodes.resize(kRoot + 1);
  std::vector<Node> path{kRoot};
  for (const std::size_t row : order) {
    if (nodes.size() > kNodesBuiltAtOnce && context.should_stop()) break;
    const Label label = sample.labels()[row];
    const auto times = static_cast<std::uint32_t>(std::lround(sample.weight(row)));
    if (label == Label::unknown || times == 0) continue;
    const std::uint32_t uses = likelihood.counts(label) ? times : 0;
    std::size_t depth = 0;
    for (const Symbol symbol : sample[row]) {
      const Node parent = path[depth++];
      if (depth == path.size() || nodes[path[depth]].symbol != symbol) {
        path.resize(depth);
        path.push_back(static_cast<Node>(nodes.size()));
        const Node sibling = std::exchange(nodes[parent].first_child, path.back());
        nodes.push_back({.next_sibling = sibling, .symbol = symbol});
      }
      if constexpr (Likelihood::kCountsTransitions) {
        nodes[parent].counts.leaving += uses;
        nodes[parent].counts.symbols += uses > 0 && nodes[path[depth]].uses == 0 ? 1 : 0;
      }
      nodes[path[depth]].uses += uses;
    }
    likelihood.add_label(nodes[path[depth]].counts, label, times);
  }
  return nodes;
}

}  // namespace nerode::merge
