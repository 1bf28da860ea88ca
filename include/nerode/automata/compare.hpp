#pragma once

#include <optional>
#include <vector>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// The first word in shortlex order, over the union of their alphabets, that the automata label
/// differently. None means that they are equivalent. Labels are matched by their names. Beside a
/// Mealy machine, the label of the empty string does not count.
std::optional<std::vector<Symbol>> shortest_counterexample(const Dfa& left, const Dfa& right);

inline bool equivalent(const Dfa& left, const Dfa& right) {
  return !shortest_counterexample(left, right);
}

}  // namespace nerode
