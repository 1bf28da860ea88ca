#pragma once

#include <string>
#include <string_view>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

/// Whether the name ends in .dot, .gv or .att, before any .gz.
bool is_automaton_path(std::string_view path);

struct AutomatonFile {
  Dfa dfa;
  Splitting splitting = {};  ///< Of its training strings, which only Nerode's DOT files know.
};

/// Reads DOT or AT&T text, plain or gzipped; "-" is standard input. The automaton may be partial.
/// Throws InputError naming the file and line, and the kind of machine if it is no DFA, Moore or
/// Mealy machine.
AutomatonFile read_automaton_file(const std::string& path, const Context& context = {});
inline Dfa read_automaton(const std::string& path, const Context& context = {}) {
  return read_automaton_file(path, context).dfa;
}

/// In the dialect of AALpy and LearnLib: one edge a symbol, and an arrow from `__start0`.
std::string dot_text(const Dfa& dfa, const Splitting& splitting = {});

/// As OpenFst's fstprint writes an identity transducer. Throws InputError unless it is an acceptor.
std::string att_text(const Dfa& dfa);
/// The table that OpenFst needs to read that text. Without it, the symbol 0 would be epsilon.
std::string att_symbol_table(const Alphabet& alphabet);

}  // namespace nerode
