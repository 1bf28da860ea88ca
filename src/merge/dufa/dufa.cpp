#include "nerode/merge/dufa.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "merge/dufa/closest_pairs.hpp"
#include "merge/engine/cut_short.hpp"
#include "merge/engine/merger.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/engine/stop_poll.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::merge {
namespace {

constexpr std::uint32_t kPrefixesBetweenPolls = 1 << 17;

/// The tree's prefixes, and the node of each.
struct Prefixes {
  Prefixes(const Tree& tree, const Context& context) {
    if (!tree.whole()) throw Interrupted();
    for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
      if (parent % kPrefixesBetweenPolls == kPrefixesBetweenPolls - 1 && context.should_stop())
        throw Interrupted();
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

/// None if it was cut short with too much of the tree left.
std::optional<Learned> cluster_prefixes(const Tree& tree, const PrefixVectors& vectors_of,
                                        const DufaOptions& options, const Context& context) try {
  auto [shape, nodes] = Prefixes(tree, context);
  const std::vector<float> vectors = vectors_of(std::exchange(shape, {}));
  if (!std::ranges::all_of(vectors, [](float value) { return std::isfinite(value); })) {
    throw InputError("DUFA extraction was given a vector that is not finite");
  }
  if (vectors.empty() || vectors.size() % nodes.size() != 0) {
    throw InputError("DUFA extraction needs one vector for each prefix, all of one length");
  }
  std::vector<ClosestPairs::Point> point_of(tree.cells().size());
  for (std::uint32_t point = 0; point < nodes.size(); ++point) point_of[nodes[point]] = point;
  std::vector<Node> leaders(tree.cells().size());
  std::ranges::iota(leaders, 0);

  Merger merger(tree);
  ClosestPairs pairs(vectors, nodes.size(), context);
  StopPoll poll(context);
  const std::function<bool()> stop = [&] { return poll.due(merger); };
  // A pair that failed would fail again, so it is not retried, but it keeps its rank.
  std::vector<ClosestPairs::Pair> failed;
  while (const auto pair = pairs.next(stop)) {
    const auto rank = std::lower_bound(failed.begin(), failed.end(), *pair);
    if (static_cast<std::size_t>(rank - failed.begin()) >= options.candidates) break;
    const Node older = nodes[pairs.point(pair->older)];
    if (merger.unite(older, nodes[pairs.point(pair->newer)], leaders) == kConflict) {
      failed.insert(rank, *pair);
      continue;
    }
    for (const Merger::Step& step : merger.steps_since(0)) {
      if ((step.before & kInner) == 0) pairs.join(point_of[step.kept], point_of[step.absorbed]);
    }
    merger.forget();
    std::erase_if(failed, [&](const auto& old) { return !pairs.current(old); });
  }

  const std::vector<Cell> cells = follow_leaders(merger.cells(), leaders);
  if (poll.stopped() || options.hurried) {
    std::optional<Dfa> dfa = small_quotient(tree, {cells});
    return dfa ? std::optional(Learned{std::move(*dfa), poll.stopped()}) : std::nullopt;
  }
  const auto is_state = [&](Node node) { return leaders[node] == node; };
  if (const std::size_t states = std::ranges::count_if(nodes, is_state);
      states * tree.alphabet().size() > kMaxTransitions) {
    throw std::runtime_error(fmt::format(
        "extraction left {} states on {} symbols, which is past the limit of {} transitions",
        states, tree.alphabet().size(), kMaxTransitions));
  }
  return Learned{quotient_of(tree, {cells})};
} catch (const Interrupted&) {
  return std::nullopt;
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

void refuse_contradictions(const Sample& sample, const Context& context) {
  const merge::Tree tree(sample, context);
}

Learned extract_dufa(const Sample& sample, const PrefixVectors& vectors_of,
                     const DufaOptions& options, const Context& context) {
  require_two_classes(sample, "DUFA extraction");
  const merge::Tree tree(sample, context);
  if (auto learned = merge::cluster_prefixes(tree, vectors_of, options, context))
    return std::move(*learned);
  merge::Merger merger(tree);
  return merge::cut_short(tree, merger);
}

}  // namespace nerode
