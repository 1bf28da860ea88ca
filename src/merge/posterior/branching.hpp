#pragma once

#include <span>
#include <vector>

#include "merge/engine/fringe.hpp"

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

  /// As many as fit. The heaviest blue states come first, and their rows save most for their size.
  [[nodiscard]] MergeTable first_rows(std::size_t bytes) const {
    std::size_t kept = 0;
    while (kept < entries.size() && (kept + 1 + entries[kept].value) * sizeof(Entry) <= bytes)
      kept += 1 + entries[kept].value;
    return {{std::from_range, std::span(entries).first(kept)}};
  }
};

/// What a beam needs of a posterior: the ways to extend a hypothesis. Each thread has its own.
class alignas(64) Branching {
 public:
  virtual ~Branching() = default;

  /// None if the hypothesis is complete. `inherited` is any rows of its parent's table: they change
  /// the cost, never the result.
  virtual std::span<const Branch> branch(const Decisions& decisions,
                                         const MergeTable& inherited) = 0;
  /// What the calls so far have cost, where that is the same on any threads and team.
  [[nodiscard]] virtual std::size_t work() const { return 0; }
  /// The table that the last call made.
  [[nodiscard]] const MergeTable& table() const { return table_; }

 protected:
  MergeTable& own_table() { return table_; }

 private:
  MergeTable table_;
};

}  // namespace nerode::merge
