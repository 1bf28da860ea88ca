#include "nerode/merge/dufa.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "merge/closest_pairs.hpp"
#include "merge/folder.hpp"
#include "merge/stop_poll.hpp"

namespace nerode::merge {
namespace {

/// The tree's prefixes, and the node of each.
struct Prefixes {
  explicit Prefixes(const Tree& tree) {
    for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
      tree.for_each_transition(tree.cells(), nodes[parent], [&](Symbol symbol, Node child) {
        nodes.push_back(child);
        shape.parents.push_back(parent);
        shape.symbols.push_back(symbol);
      });
    }
  }
  PrefixTree shape{{0}, {kNoSymbol}};
  std::vector<Node> nodes{kRoot};
};

Learned cluster_prefixes(const Tree& tree, std::span<const float> vectors, std::size_t candidates,
                         const Context& context) {
  const std::vector<Node> nodes = Prefixes(tree).nodes;
  if (vectors.empty() || vectors.size() % nodes.size() != 0) {
    throw InputError("DUFA extraction needs one vector for each prefix, all of one length");
  }
  std::vector<ClosestPairs::Point> point_of(tree.cells().size());
  for (std::uint32_t point = 0; point < nodes.size(); ++point) point_of[nodes[point]] = point;
  std::vector<Node> leaders(tree.cells().size());
  std::iota(leaders.begin(), leaders.end(), 0);

  Folder folder(tree);
  ClosestPairs pairs(vectors, nodes.size());
  StopPoll poll(context);
  const std::function<bool()> stop = [&] { return poll.due(1); };
  // A pair that failed would fail again, so it is not retried, but it keeps its rank.
  std::vector<ClosestPairs::Pair> failed;
  while (const auto pair = pairs.next(stop)) {
    const auto rank = std::lower_bound(failed.begin(), failed.end(), *pair);
    if (static_cast<std::size_t>(rank - failed.begin()) >= candidates) break;
    const Node older = nodes[pairs.point(pair->older)];
    if (folder.unite(older, nodes[pairs.point(pair->newer)], leaders) == kConflict) {
      failed.insert(rank, *pair);
      continue;
    }
    for (const Folder::Step& step : folder.steps_since(0)) {
      if ((step.before & kInner) == 0) pairs.join(point_of[step.kept], point_of[step.absorbed]);
    }
    folder.forget();
    std::erase_if(failed, [&](const auto& old) { return !pairs.current(old); });
  }

  return {language_of(tree, follow_leaders(folder.cells(), leaders)), poll.stopped()};
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

PrefixTree prefix_tree(const Sample& sample) { return merge::Prefixes(merge::Tree(sample)).shape; }

Learned extract_dufa(const Sample& sample, std::span<const float> vectors,
                     const DufaOptions& options, const Context& context) {
  if (!std::ranges::all_of(vectors, [](float value) { return std::isfinite(value); })) {
    throw InputError("DUFA extraction was given a vector that is not finite");
  }
  return merge::cluster_prefixes(merge::Tree(sample), vectors, options.candidates, context);
}

}  // namespace nerode
