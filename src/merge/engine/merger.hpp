#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "merge/engine/label_policies.hpp"

namespace nerode::merge {

/// A transition out of a red node. The node that it leads to is blue unless it is red.
struct Edge {
  Node parent;
  unsigned bit;
};

inline Node leader_of(Node node, const std::vector<Node>& leaders) {
  while (leaders[node] != node) node = leaders[node];
  return node;
}

/// The cells with each child replaced by its leader.
std::vector<Cell> follow_leaders(std::span<const Cell> folded, const std::vector<Node>& leaders);

/// The merge engine: a copy of a tree's cells, a fold, and an undo log.
class Merger {
 public:
  /// One entry of the log: `kept`, whose cell was `before`, took in `absorbed` (if it is a node).
  struct Step {
    Node kept;
    Node absorbed;
    Cell before;
  };

  explicit Merger(const Tree& tree, const Worth& worth = {});

  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] Nodes nodes() const { return {cells_, labels_}; }
  [[nodiscard]] Cell cell(Node node) const { return cells_[node]; }
  [[nodiscard]] Node target(Edge edge) const { return child_of(cells_[edge.parent], edge.bit); }

  void paint_red(Node node) { write(node, cells_[node] | kRed); }
  /// Turns the edge to `red` and folds the tree that hung from it. Undo it after a conflict.
  Evidence merge(Edge blue, Node red);
  /// The same, but after a stop it gives a fold of millions of pairs up, as a conflict.
  Evidence merge_unless_late(Edge blue, Node red);
  /// What that would return.
  Evidence try_merge(Edge blue, Node red);
  /// Merges any two nodes, cycles allowed. `leaders` is a union-find forest over the nodes; cells
  /// go on naming absorbed nodes, so look their children up in it. Undoes itself after a conflict.
  Evidence unite(Node one, Node other, std::vector<Node>& leaders);
  /// Undoes `unite`.
  void separate(std::size_t mark, std::vector<Node>& leaders);

  /// The pairs that were folded since the last call, whether or not they were undone.
  std::size_t take_work() { return std::exchange(work_, 0); }

  [[nodiscard]] std::size_t mark() const { return logged_; }
  [[nodiscard]] std::span<const Step> steps_since(std::size_t mark) const {
    return {log_.get() + mark, log_.get() + logged_};
  }
  void undo(std::size_t mark) {
    for (const Step* step = log_.get() + logged_; step != log_.get() + mark;) {
      --step;
      cells_[step->kept] = step->before;
    }
    logged_ = mark;
  }
  /// Empties the log of a learner that never goes back, which keeps the log in cache.
  void forget() { logged_ = 0; }

  /// Calls visit(edge) for each edge that a red node has gained since `mark`. It may paint nodes.
  template <typename Visit>
  void for_each_gained_edge(std::size_t mark, Visit visit) {
    for (const Step& step : steps_since(mark)) {
      if ((step.before & kRed) == 0) continue;
      for (unsigned bit = 0; bit < 2; ++bit) {
        if (child_of(step.before, bit) == kNoNode &&
            child_of(cells_[step.absorbed], bit) != kNoNode) {
          visit(Edge{step.kept, bit});
        }
      }
    }
  }

 private:
  using Pair = NodePair;

  void write(Node node, Cell cell) {
    log_[logged_++] = {node, kNoNode, cells_[node]};
    cells_[node] = cell;
  }
  Pair redirect(Edge blue, Node red);
  template <typename Resolve>
  Evidence fold(Pair first, Resolve resolve, bool may_give_up);
  template <typename Policy, typename Resolve>
  Evidence fold_by(const Policy& policy, Pair first, Resolve resolve, bool may_give_up);
  /// For a fold that has come to `used_end_`. False if it should give up.
  bool use_more_log(const Step* step, bool may_give_up);
  void end_fold(const Step* end) {
    const std::size_t logged = end - log_.get();
    work_ += logged - logged_;
    logged_ = logged;
  }

  std::vector<Cell> cells_;
  std::vector<Label> labels_;
  Worth worth_;
  TwoLabels two_labels_;
  // A node is absorbed or painted at most once, so both have a fixed size and need no checks.
  std::unique_ptr<Step[]> log_;
  std::unique_ptr<Pair[]> pending_;
  /// A virtual machine can take a second over the first touch of a long log.
  const Step* used_end_ = nullptr;
  std::function<bool()> stop_test_;
  std::size_t logged_ = 0;
  std::size_t work_ = 0;
};

}  // namespace nerode::merge
