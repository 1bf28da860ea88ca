#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "nerode/core/alphabet.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

using State = std::uint32_t;

inline constexpr State kNoState = 0xFFFFFFFF;
/// States times symbols, of an automaton whose size is not otherwise bounded by its input.
inline constexpr std::size_t kMaxTransitions = std::size_t{1} << 27;

/// A deterministic automaton with a flat transition table. State 0 starts. A missing transition
/// (kNoState) rejects, and so does a symbol outside the alphabet.
class Dfa {
 public:
  /// All states reject and have no transitions.
  explicit Dfa(Alphabet alphabet = {}, std::size_t states = 1);

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] std::size_t symbols() const { return alphabet_.size(); }
  [[nodiscard]] std::size_t states() const { return accepting_.size(); }
  [[nodiscard]] State next(State state, Symbol symbol) const {
    return table_[state * symbols() + symbol];
  }
  [[nodiscard]] bool accepting(State state) const { return accepting_[state] != 0; }

  State add_state();
  void set_next(State state, Symbol symbol, State target) {
    table_[state * symbols() + symbol] = target;
  }
  void set_accepting(State state, bool accepting) { accepting_[state] = accepting ? 1 : 0; }

  /// The word is over this automaton's alphabet.
  [[nodiscard]] bool accepts(Word word) const;
  /// Matches the sample's symbols to the automaton's by their texts.
  [[nodiscard]] std::vector<Label> classify(const Sample& sample) const;
  /// The same language, complete over an alphabet that holds this one's symbols.
  /// Adds a dead state if a transition is missing.
  [[nodiscard]] Dfa completed(const Alphabet& alphabet) const;

  bool operator==(const Dfa&) const = default;

 private:
  Alphabet alphabet_;
  std::vector<State> table_;
  std::vector<std::uint8_t> accepting_;
};

}  // namespace nerode
