#pragma once

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// Gives each state the label with most weight among the sample's strings that end in it, or
/// `usual` on a tie. The automaton has the sample's alphabet and labelling.
void label_states_by_vote(Dfa& dfa, const Sample& sample, Label usual);

}  // namespace nerode
