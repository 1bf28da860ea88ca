#pragma once

#include <vector>

#include "nerode/automata/dfa.hpp"

// Both match the sample's symbols to the automaton's by their texts, and give finite numbers.
namespace nerode {

/// The natural logarithm of each string's probability, as a run of a probabilistic automaton. A
/// state keeps a little for what it never did. After such a step, the run goes on where that symbol
/// most often leads.
std::vector<double> log_probabilities(const Dfa& dfa, const Sample& sample);

/// Of the positive class, or with more classes of each, as [string][class]. They come from the
/// counts of the state in which a string ends, and favour its label. A state of an automaton
/// without counts stands for one string.
std::vector<double> log_odds(const Dfa& dfa, const Sample& sample);

}  // namespace nerode
