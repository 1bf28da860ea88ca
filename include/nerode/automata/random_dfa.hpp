#pragma once

#include <cstddef>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

/// A complete DFA whose transitions and accepting states are uniform and independent.
Dfa random_dfa(const Alphabet& alphabet, std::size_t states, Random& random);

}  // namespace nerode
