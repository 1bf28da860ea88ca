#pragma once

#include <cstdint>
#include <vector>

#include "merge/engine/fringe.hpp"
#include "merge/posterior/branching.hpp"
#include "merge/posterior/posterior.hpp"
#include "nerode/core/team.hpp"

namespace nerode::merge {

/// Chooses which blue state a hypothesis settles next, and scores the ways to do so.
class Brancher : public Branching {
 public:
  Brancher(const Tree& tree, const Posterior& posterior)
      : posterior_(posterior), fringe_(tree, posterior.worth()) {}

  [[nodiscard]] const Posterior& posterior() const { return posterior_; }
  [[nodiscard]] Fringe& fringe() { return fringe_; }
  /// The fringe's hypothesis.
  [[nodiscard]] Hypothesis hypothesis() const {
    return {fringe_.decisions(), posterior_.score(fringe_)};
  }

  std::span<const Branch> branch(const Decisions& taken, const MergeTable& inherited) override;
  /// In about nanoseconds. It goes by the hypotheses alone, since the pairs that are really folded
  /// depend on which thread had which before.
  [[nodiscard]] std::size_t work() const override { return work_; }
  void add_work(std::size_t work) { work_ += work; }

 private:
  void select_heaviest();
  void add_row(std::uint32_t blue, const MergeTable& inherited);

  Posterior posterior_;
  Fringe fringe_;
  std::vector<std::uint64_t> heaviest_;
  std::vector<Branch> branches_;
  std::size_t work_ = 0;
};

/// Of all members' branchers.
std::size_t work_of(std::span<const Brancher> branchers, const Team& team);

}  // namespace nerode::merge
