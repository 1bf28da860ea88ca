#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "merge/engine/merger.hpp"

namespace nerode::merge {

/// Settles one blue edge: it leads to an earlier red state or, if `red` is kPromote, to a new one.
struct Decision {
  static constexpr std::uint32_t kPromote = 0xFFFFFFFF;

  std::uint32_t blue;  ///< A place in Fringe::blues().
  std::uint32_t red;   ///< A place in Fringe::reds().

  bool operator==(const Decision&) const = default;
};

/// The decisions that lead from the prefix tree to a hypothesis.
using Decisions = std::vector<Decision>;

/// A partial hypothesis that can be extended and taken back: red states, and the blue edges from
/// which the rest of the tree hangs. Both lists run from oldest to newest.
class Fringe {
 public:
  explicit Fringe(const Tree& tree, const Worth& worth = {});

  [[nodiscard]] Merger& merger() { return merger_; }
  [[nodiscard]] const Merger& merger() const { return merger_; }
  [[nodiscard]] const std::vector<Node>& reds() const { return reds_; }
  [[nodiscard]] const std::vector<Edge>& blues() const { return blues_; }
  /// The labels at or below a blue node.
  [[nodiscard]] std::uint32_t weight(std::size_t blue) const {
    return weights_[merger_.target(blues_[blue])];
  }
  /// The oldest of the heaviest blue nodes that have all of `flags`; blues().size() if none has.
  [[nodiscard]] std::uint32_t heaviest_blue(Cell flags = 0) const;

  Evidence try_merge(Decision merge) {
    return merger_.try_merge(blues_[merge.blue], reds_[merge.red]);
  }
  /// Changes nothing if it returns kConflict. A promotion has no evidence.
  Evidence decide(Decision decision);
  /// Takes back the last decision.
  void undo();
  [[nodiscard]] const Decisions& decisions() const { return decisions_; }
  /// Of all the decisions.
  [[nodiscard]] std::int64_t evidence() const {
    return trail_.empty() ? 0 : trail_.back().evidence;
  }
  /// Takes back and makes as few decisions as it must. None of them may conflict.
  void go_to(const Decisions& decisions);

 private:
  struct Decided {
    Edge edge;
    std::size_t mark;
    std::size_t folded;  ///< The steps of its fold, which come first after the mark.
    std::size_t other_blues;
    std::int64_t evidence;  ///< Up to and with it.
  };

  void open(Node node);
  void add_edge(Edge edge);
  void reweigh(std::size_t mark);

  Merger merger_;
  std::vector<Node> reds_{kRoot};
  std::vector<Edge> blues_;
  std::vector<std::uint32_t> weights_;
  std::vector<std::uint32_t> earlier_weights_;  ///< One for each step of a merge on the trail.
  Decisions decisions_;
  std::vector<Decided> trail_;  ///< How to undo each decision.
};

}  // namespace nerode::merge
