#pragma once

#include <cstddef>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

/// A complete DFA whose transitions and labels are uniform and independent.
Dfa random_dfa(const Alphabet& alphabet, std::size_t states, Random& random,
               const Labelling& labelling = {});

}  // namespace nerode
