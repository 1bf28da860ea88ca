#pragma once

#include "merge/counts/skeleton.hpp"

namespace nerode::merge {

/// The prior of an automaton's transitions. Each is a loop, or goes where another of its state's
/// does, or else goes to any of `size` states, as in a random automaton.
struct ShapePrior {
  double size = 32;
  double loop = 0;
  double parallel = 0;

  /// The chance that a transition goes to one old state, of `states` so far. That state is the
  /// target of `alike` of the `settled` transitions that leave the same state and are no loops.
  [[nodiscard]] double old_target(std::size_t states, bool is_loop, std::size_t alike,
                                  std::size_t settled) const;
  [[nodiscard]] double new_target(std::size_t states, std::size_t settled) const;

  /// Of a whole automaton that is numbered breadth first, with the size that suits it best.
  [[nodiscard]] double log_chance(const Skeleton& skeleton) const;
  /// The shares of loops and parallel transitions beyond chance, and a size to fit.
  static ShapePrior fitted(const Skeleton& skeleton);
};

}  // namespace nerode::merge
