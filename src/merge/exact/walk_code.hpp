#pragma once

#include "nerode/automata/dfa.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::merge {

/// The bits that describe an automaton and then each labelled string as a walk on it. The automaton
/// takes a bit a state and a target for each transition that it has. A walk picks uniformly among
/// the transitions after which its class can still be reached and, in a state of its class,
/// stopping. The automaton must fit the sample.
double walk_code_length(const Dfa& dfa, const Sample& sample);

}  // namespace nerode::merge
