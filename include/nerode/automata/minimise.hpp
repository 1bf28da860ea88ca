#pragma once

#include <cstdint>
#include <span>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// The minimal complete DFA of the language, its states numbered breadth first, so that two
/// automata over one alphabet accept the same language exactly when their results are equal.
/// Hopcroft's algorithm: O(symbols * states * log states).
Dfa minimise(const Dfa& dfa);

/// As above, but keeps states of different colours apart. The dead state that stands for missing
/// transitions has colour 0. This minimises an automaton that has unlabelled states.
Dfa minimise(const Dfa& dfa, std::span<const std::uint8_t> colours);

}  // namespace nerode
