#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nerode/automata/dfa.hpp"

namespace nerode::grow {

/// The transitions of a small complete automaton, as [state][symbol].
struct Table {
  std::size_t symbols = 1;
  std::vector<std::uint8_t> next = std::vector<std::uint8_t>(symbols);

  [[nodiscard]] std::size_t states() const { return next.size() / symbols; }
  [[nodiscard]] std::span<std::uint8_t> row(std::size_t state) {
    return {&next[state * symbols], symbols};
  }
  [[nodiscard]] std::span<const std::uint8_t> row(std::size_t state) const {
    return {&next[state * symbols], symbols};
  }

  /// A new state with the same transitions. With `own_loops`, the loops among them lead to the
  /// copy.
  std::uint8_t add_copy(std::size_t state, bool own_loops);
  std::uint8_t add_sink();
  /// Adds a copy of every state, with the transitions among the copies.
  void add_twins();
  /// The states that the start reaches, breadth first.
  [[nodiscard]] Table trimmed() const;
};

/// The automaton has at most 128 states. A missing transition becomes a loop.
Table table_of(const Dfa& dfa);
/// With the sample's alphabet and labelling. The states have no labels yet.
Dfa automaton_of(const Table& table, const Sample& sample);

/// A table's distinct columns.
struct SymbolClasses {
  explicit SymbolClasses(const Table& whole);

  Table table;                          ///< With a symbol for each class.
  std::vector<std::uint32_t> class_of;  ///< For each symbol.
  std::vector<std::uint32_t> sizes;
};

/// All transitions from one state to another, and their share of the alphabet.
struct Flow {
  std::uint8_t source;
  std::uint8_t target;
  double share;
};
std::vector<Flow> flows_of(const SymbolClasses& classes);

/// The nats that describe the automaton. A state's row is a default
/// target or an earlier row, and its exceptions. So a symbol that does not matter costs little,
/// however many there are.
double description_length(const SymbolClasses& classes);

}  // namespace nerode::grow
