#pragma once

#include "nerode/automata/dfa.hpp"
#include "nerode/core/score.hpp"

// The automaton has the sample's alphabet and labelling, and a string counts by its weight.
namespace nerode {

/// Where the labelled strings go.
Counts count_strings(const Dfa& dfa, const Sample& sample);

/// The labelled strings or traces that it gets wholly right. Here weights do not count.
Tally tally_of(const Dfa& dfa, const Sample& sample);

/// Gives each state the label with most weight among the sample's strings that end in it, or
/// `usual` on a tie.
void label_states_by_vote(Dfa& dfa, const Sample& sample, Label usual);

}  // namespace nerode
