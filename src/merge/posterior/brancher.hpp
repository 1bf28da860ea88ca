#pragma once

#include <cstdint>
#include <vector>

#include "merge/engine/fringe.hpp"
#include "merge/posterior/posterior.hpp"

namespace nerode::merge {

/// A hypothesis and its score.
struct Hypothesis {
  Decisions decisions;
  double score = 0;
};

/// One way to extend a hypothesis. Both figures are in bits.
struct Branch {
  Decision decision;
  float gain;     ///< What the decision adds to the score.
  float outlook;  ///< What the blue states that it leaves open are expected to add.
};

/// The merges that work for a hypothesis's heaviest blue states. Its children start from it: what
/// failed stays failed, and a promotion changes no evidence.
struct MergeTable {
  /// A row is one entry {blue node, length}, then that many entries {red place, evidence}.
  struct Entry {
    std::uint32_t id;
    Evidence value;
  };
  std::vector<Entry> entries;
};

/// Chooses which blue state a hypothesis settles next, and scores the ways to do so.
/// Each thread has its own.
class alignas(64) Brancher {
 public:
  Brancher(const Tree& tree, const Posterior& posterior)
      : posterior_(posterior), fringe_(tree, posterior.worth()) {}

  [[nodiscard]] const Posterior& posterior() const { return posterior_; }
  [[nodiscard]] Fringe& fringe() { return fringe_; }
  /// The fringe's hypothesis.
  [[nodiscard]] Hypothesis hypothesis() const {
    return {fringe_.decisions(), posterior_.score(fringe_)};
  }

  /// The branches of the fringe's hypothesis, which has a blue state. `inherited` is its parent's
  /// table, or empty: that changes the cost, never the result.
  const std::vector<Branch>& branch(const MergeTable& inherited);
  /// The table that the last call made.
  [[nodiscard]] const MergeTable& table() const { return table_; }

 private:
  void select_heaviest();
  void add_row(std::uint32_t blue, const MergeTable& inherited);

  Posterior posterior_;
  Fringe fringe_;
  std::vector<std::uint64_t> heaviest_;
  MergeTable table_;
  std::vector<Branch> branches_;
};

}  // namespace nerode::merge
