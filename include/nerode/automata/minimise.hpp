#pragma once

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// The minimal complete DFA of the language, its states numbered breadth first, so that two
/// automata over one alphabet accept the same language exactly when their results are equal.
/// Hopcroft's algorithm: O(symbols * states * log states).
Dfa minimise(const Dfa& dfa);

}  // namespace nerode
