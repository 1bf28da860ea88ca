#pragma once

#include <array>

#include "merge/engine/tree.hpp"

// What a fold does with the labels of two nodes. A policy says whether they are compatible, gives
// the evidence of laying one on the other, and absorbs what the cell cannot hold. Restoring the
// kept cell must undo that.
namespace nerode::merge {

/// The worth of the labels that a fold laid on an equal label, or kConflict.
using Evidence = std::int32_t;
inline constexpr Evidence kConflict = -1;

/// Of a match, for each label. Empty for 1 each.
using Worth = std::vector<Evidence>;

struct NodePair {
  Node kept;
  Node absorbed;
};

/// The label is two bits of the cell, so nothing branches or touches other memory.
struct TwoLabels {
  std::array<Evidence, 3> worth;  ///< By those bits.

  static bool compatible(NodePair /*pair*/, Cell kept, Cell absorbed) {
    return ((kept | absorbed) & kLabels) != kLabels;
  }
  [[nodiscard]] Evidence evidence(NodePair /*pair*/, Cell kept, Cell absorbed) const {
    return worth[(kept & absorbed & kLabels) / kPositive];
  }
  static void absorb(NodePair /*pair*/, Cell /*kept*/, Cell /*absorbed*/) {}
};

/// The labels stand beside the cells. One means nothing while its cell has no label bit.
struct ManyLabels {
  Label* labels;
  const Evidence* worth;

  [[nodiscard]] bool compatible(NodePair pair, Cell kept, Cell absorbed) const {
    return TwoLabels::compatible(pair, kept, absorbed) &&
           ((kept & absorbed & kLabels) == 0 || labels[pair.kept] == labels[pair.absorbed]);
  }
  [[nodiscard]] Evidence evidence(NodePair pair, Cell kept, Cell absorbed) const {
    return (kept & absorbed & kLabels) == 0 ? 0 : worth[number_of(labels[pair.kept])];
  }
  void absorb(NodePair pair, Cell kept, Cell absorbed) const {
    if ((~kept & absorbed & kLabels) != 0) labels[pair.kept] = labels[pair.absorbed];
  }
};

}  // namespace nerode::merge
