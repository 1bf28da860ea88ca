#pragma once

#include "nerode/automata/dfa.hpp"
#include "report/document.hpp"

namespace nerode {

/// The minimal automaton without its dead state, or of a large one the states nearest the start.
/// Throws std::runtime_error if Graphviz's `dot` cannot be run.
Section automaton_section(const Dfa& dfa);

}  // namespace nerode
