#pragma once

#include <string>
#include <string_view>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// Whether the name ends in .dot, .gv or .att, before any .gz.
bool is_automaton_path(std::string_view path);

/// Reads DOT or AT&T text, plain or gzipped; "-" is standard input. The automaton may be partial.
/// Throws InputError naming the file and line, and the kind of machine if it is no DFA.
Dfa read_automaton(const std::string& path);

/// In the dialect of AALpy and LearnLib: one edge a symbol, and an arrow from `__start0`.
std::string dot_text(const Dfa& dfa);

/// As OpenFst's fstprint writes an identity transducer.
std::string att_text(const Dfa& dfa);

}  // namespace nerode
