#pragma once

#include <cstddef>
#include <cstdint>

#include "merge/engine/fringe.hpp"

namespace nerode::merge {

/// The odds of a partial hypothesis against independent labels, in bits.
///
/// The prior is a random DFA of N states: with k red states, an edge leads to each of them with
/// chance 1 / N, and otherwise to a new one. N is unknown, and is summed over. A label laid on an
/// equal one is no longer a surprise, which divides the odds by its frequency.
class Posterior {
 public:
  /// The prior's sizes run from `fewest_states`, or the red states if they are more, to about three
  /// times that.
  Posterior(const Tree& tree, double fewest_states);

  /// What a merger must count for `bits` to read its evidence.
  [[nodiscard]] const Worth& worth() const { return worth_; }
  [[nodiscard]] static float bits(std::int64_t evidence) {
    return static_cast<float>(evidence) / kEvidencePerBit;
  }
  /// It does not depend on the order of the decisions.
  [[nodiscard]] double prior(std::size_t reds, std::size_t decisions) const;
  [[nodiscard]] double score(const Fringe& fringe) const {
    return prior(fringe.reds().size(), fringe.decisions().size()) + bits(fringe.evidence());
  }

 private:
  static constexpr float kEvidencePerBit = 32;

  Worth worth_;
  double fewest_states_;
};

}  // namespace nerode::merge
