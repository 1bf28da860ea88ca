#pragma once

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// The minimal complete automaton that gives the same labels. Its states are numbered breadth
/// first, so two automata of one alphabet and labelling agree exactly when their results are equal.
/// Hopcroft's algorithm: O(symbols * states * log states).
Dfa minimise(const Dfa& dfa);

}  // namespace nerode
