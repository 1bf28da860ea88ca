#pragma once

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// A smallest complete DFA that fits the sample, by iterative deepening on the number of states.
/// The problem is NP-hard: cut short, it gives the best automaton so far and a lower bound.
Learned exact(const Sample& sample, const Context& context = {});

/// The same on RPNI's terms: missing transitions reject, and the dead state is not counted.
/// This and the next take two classes only.
Learned exact_trim(const Sample& sample, const Context& context = {});

/// For strings that were drawn as random walks on the target. Of the automata that `exact_trim`
/// could give, and those with one or two states more, the one that best compresses itself and the
/// walks of both classes. Past the smallest automaton it searches for a fixed amount of work.
Learned exact_walk(const Sample& sample, const Context& context = {});

}  // namespace nerode
