#pragma once

#include <optional>
#include <vector>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// The first word in shortlex order that one automaton accepts and the other rejects, over the
/// union of their alphabets. None means that the languages are equal.
std::optional<std::vector<Symbol>> shortest_counterexample(const Dfa& left, const Dfa& right);

inline bool equivalent(const Dfa& left, const Dfa& right) {
  return !shortest_counterexample(left, right);
}

}  // namespace nerode
