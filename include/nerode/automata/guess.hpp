#pragma once

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// Completes an automaton without a new state, for labels of which none means "reject". A state
/// takes what it lacks from the state that agrees with it most. A label that no state can lend is
/// `usual`. O(transitions), times at most 256 states that lend.
Dfa guess_what_is_missing(const Dfa& partial, Label usual);

}  // namespace nerode
