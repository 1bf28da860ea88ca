#include "nerode/merge/rpni.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <queue>
#include <vector>

#include "core/huge_pages.hpp"
#include "core/progress_timer.hpp"
#include "merge/engine/cut_short.hpp"
#include "merge/engine/merger.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/engine/stop_poll.hpp"
#include "merge/engine/working_set.hpp"

namespace nerode::merge {
namespace {

/// Blue edges, lowest key first.
class BlueQueue {
 public:
  void push(std::uint64_t key, Edge edge) { heap_.push({key, edge}); }
  /// Skips edges that were decided after they came in. The parent is kNoNode when none is left.
  Edge pop(const Merger& merger) {
    while (!heap_.empty()) {
      const Edge edge = heap_.top().edge;
      heap_.pop();
      if ((merger.cell(merger.target(edge)) & kRed) == 0) return edge;
    }
    return {kNoNode, 0};
  }

 private:
  struct Entry {
    std::uint64_t key;
    Edge edge;
    bool operator<(const Entry& other) const { return key > other.key; }
  };
  std::priority_queue<Entry> heap_;
};

/// Keys a blue node by the first prefix of a positive that reaches it. Others wait.
class PrefixOrder {
 public:
  /// After a stop the ranks are of no use, so it leaves them unfinished.
  PrefixOrder(const Tree& tree, const Context& context)
      : nodes_(in_huge_pages<Place>(tree.cells().size(), [&] { return context.should_stop(); })) {
    if (nodes_.size() < tree.cells().size()) return;
    std::vector<Node> queue;
    reserve_in_huge_pages(queue, nodes_.size());
    queue.push_back(kRoot);
    for (std::uint32_t rank = 0; rank < queue.size(); ++rank) {
      if (rank % kRanksBetweenPolls == kRanksBetweenPolls - 1 && context.should_stop()) return;
      nodes_[queue[rank]].rank = rank;
      for (unsigned bit = 0; bit < 2; ++bit) {
        const Node child = child_of(tree.cells()[queue[rank]], bit);
        if ((tree.cells()[child] & kLive) != 0) queue.push_back(child);
      }
    }
  }

  void add_state(Node /*red*/) {}
  void add_inner(Edge /*edge*/, Node /*inner*/) {}
  void add_blue(Edge edge, Node blue, BlueQueue& queue) {
    nodes_[blue].entry = edge;
    if (nodes_[blue].rank != kUnranked) queue.push(nodes_[blue].rank, edge);
  }
  void folded(std::span<const Merger::Step> steps, BlueQueue& queue) {
    for (const Merger::Step& step : steps) {
      Place& kept = nodes_[step.kept];
      if (nodes_[step.absorbed].rank >= kept.rank) continue;
      kept.rank = nodes_[step.absorbed].rank;
      if (kept.entry.parent != kNoNode) queue.push(kept.rank, kept.entry);
    }
  }

 private:
  static constexpr std::uint32_t kRanksBetweenPolls = 1 << 16;
  static constexpr std::uint32_t kUnranked = std::numeric_limits<std::uint32_t>::max();
  struct Place {
    std::uint32_t rank = kUnranked;
    Edge entry{kNoNode, 0};  ///< Set once the node is blue.
  };
  std::vector<Place> nodes_;
};

/// Keys a blue node by its parent state's age, followed by the bits of its symbol.
class AgeOrder {
 public:
  AgeOrder(const Tree& tree, const Context& /*context*/)
      : keys_(std::make_unique_for_overwrite<std::uint64_t[]>(tree.cells().size())) {}

  void add_state(Node red) { keys_[red] = states_++; }
  void add_inner(Edge edge, Node inner) { keys_[inner] = key(edge); }
  void add_blue(Edge edge, Node /*blue*/, BlueQueue& queue) { queue.push(key(edge), edge); }
  void folded(std::span<const Merger::Step> /*steps*/, BlueQueue& /*queue*/) {}

 private:
  [[nodiscard]] std::uint64_t key(Edge edge) const { return 2 * keys_[edge.parent] + edge.bit; }

  std::unique_ptr<std::uint64_t[]> keys_;
  std::uint64_t states_ = 0;
};

template <typename Order>
class Rpni {
 public:
  Rpni(const Sample& sample, const Context& context)
      : context_(context), tree_(sample, context), merger_(tree_), order_(tree_, context) {}

  Learned run() {
    StopPoll poll(context_);
    ProgressTimer timer;
    if (poll.due(merger_)) return cut_short(tree_, merger_);
    promote(kRoot);
    for (Edge blue = queue_.pop(merger_); blue.parent != kNoNode; blue = queue_.pop(merger_)) {
      const bool settled = std::ranges::any_of(reds_, [&](Node red) {
        return !labels_differ(blue, red) && (poll.due(merger_) || merge(blue, red));
      });
      if (poll.due(merger_)) break;
      if (settled) continue;
      promote(merger_.target(blue));
      if (timer.due()) context_.inform(fmt::format("rpni: {} states so far", reds_.size()));
    }
    if (poll.stopped() || !tree_.whole()) return cut_short(tree_, merger_);
    return {quotient_of(tree_, merger_.nodes())};
  }

 private:
  [[nodiscard]] bool labels_differ(Edge blue, Node red) const {
    return ((merger_.cell(red) | merger_.cell(merger_.target(blue))) & kLabels) == kLabels;
  }

  bool merge(Edge blue, Node red) {
    merger_.forget();
    if (merger_.merge_unless_late(blue, red) == kConflict) {
      merger_.undo(0);
      return false;
    }
    order_.folded(merger_.steps_since(0), queue_);
    merger_.for_each_gained_edge(0, [&](Edge edge) { offer(edge); });
    return true;
  }

  void promote(Node node) {
    reds_.push_back(node);
    order_.add_state(node);
    open(node);
  }

  void open(Node node) {
    merger_.paint_red(node);
    offer({node, 0});
    offer({node, 1});
  }

  void offer(Edge edge) {
    const Node node = merger_.target(edge);
    if (node == kNoNode) return;
    if ((merger_.cell(node) & kInner) != 0) {
      order_.add_inner(edge, node);
      open(node);
    } else {
      order_.add_blue(edge, node, queue_);
    }
  }

  const Context& context_;
  Tree tree_;
  Merger merger_;
  Order order_;
  BlueQueue queue_;
  std::vector<Node> reds_;
};

}  // namespace
}  // namespace nerode::merge

namespace nerode {

Learned rpni(const Sample& sample, const Context& context) {
  return merge::on_working_set(sample, [&](const Sample& part) {
    return merge::Rpni<merge::PrefixOrder>(part, context).run();
  });
}

Learned rpni_apta(const Sample& sample, const Context& context) {
  return merge::on_working_set(sample, [&](const Sample& part) {
    return merge::Rpni<merge::AgeOrder>(part, context).run();
  });
}

}  // namespace nerode
