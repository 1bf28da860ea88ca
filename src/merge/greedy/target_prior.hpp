#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nerode/core/labelling.hpp"

namespace nerode::merge {

/// A transition whose target is to be chosen. States are places in Fringe::reds().
struct OpenTransition {
  std::uint32_t source = 0;
  std::uint32_t input = 0;  ///< Equal for equal symbols.
  Label output = Label::unknown;
};

/// Where a transition is likely to lead, from the transitions settled so far. In real systems those
/// with one input and output tend to share a target, or all to be loops. Failing such transitions
/// it goes by those with that output, and then by all.
class TargetPrior {
 public:
  explicit TargetPrior(std::size_t labels) : by_output_(labels + 1) {}

  /// The target is an old state, or the next new one.
  void add(const OpenTransition& transition, std::uint32_t target);
  /// Of each old state; they add up to 1. The view lasts until the next call.
  std::span<const double> chances(const OpenTransition& transition);

 private:
  static constexpr std::uint32_t kLoop = 0xFFFFFFFF;

  struct Settled {
    std::uint32_t input;
    std::uint32_t target;  ///< Or kLoop.
  };

  std::vector<std::vector<Settled>> by_output_;  ///< The unknown one first.
  std::vector<double> entering_{0};              ///< For each state, less its loops.
  double loops_ = 0;
  double settled_ = 0;
  std::vector<double> chances_;
};

}  // namespace nerode::merge
