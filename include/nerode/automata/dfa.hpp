#pragma once

#include <algorithm>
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

/// How many strings of a sample went where.
struct Counts {
  std::vector<double> ends = {};  ///< As [state][class].
  std::vector<double> uses = {};  ///< Of transitions, as [state][symbol].

  bool operator==(const Counts&) const = default;
};

/// A deterministic automaton: a flat table of transitions, and labels beside it. State 0 starts.
/// By its labelling it is an acceptor, a Moore machine with a label on each state, or a Mealy
/// machine with one on each transition. A string that takes a missing transition (kNoState), or a
/// symbol outside the alphabet, has the label `fallback` from there on.
class Dfa {
 public:
  /// It has no transitions, and every label is the fallback: negative for an acceptor, and
  /// otherwise unknown.
  explicit Dfa(Alphabet alphabet = {}, std::size_t states = 1, Labelling labelling = {});

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const Labelling& labelling() const { return labelling_; }
  [[nodiscard]] bool is_mealy() const { return labelling_.traces() == Traces::mealy; }
  [[nodiscard]] std::size_t symbols() const { return alphabet_.size(); }
  [[nodiscard]] std::size_t states() const { return labels_.size(); }
  [[nodiscard]] State next(State state, Symbol symbol) const {
    return table_[state * symbols() + symbol];
  }
  [[nodiscard]] Label fallback() const { return fallback_; }
  [[nodiscard]] Label label(State state) const { return labels_[state]; }
  [[nodiscard]] bool accepting(State state) const { return label(state) == Label::positive; }
  /// Of a Mealy machine's transition, or else of the state that the transition leads to.
  [[nodiscard]] Label output(State state, Symbol symbol) const {
    if (is_mealy()) return outputs_[state * symbols() + symbol];
    return next(state, symbol) == kNoState ? fallback_ : label(next(state, symbol));
  }

  /// Of its training strings, if it has them. Only a probabilistic automaton has `uses`. An
  /// automaton that is made from this one has neither.
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] bool is_probabilistic() const { return !counts_.uses.empty(); }
  /// Call it when the states are final. Throws InputError unless they fit the automaton.
  void set_counts(Counts counts);

  /// Its label is the fallback.
  State add_state();
  void set_next(State state, Symbol symbol, State target) {
    table_[state * symbols() + symbol] = target;
  }
  /// From a table as [state][symbol].
  void set_transitions(const auto& table) {
    std::copy_n(table.begin(), table_.size(), table_.begin());
  }
  void set_label(State state, Label label) { labels_[state] = label; }
  void set_accepting(State state, bool accepting) { set_label(state, label_of(accepting)); }
  /// For a Mealy machine.
  void set_output(State state, Symbol symbol, Label label) {
    outputs_[state * symbols() + symbol] = label;
  }
  /// For a classifier of several classes.
  void set_fallback(Label label) { fallback_ = label; }
  /// Gives a state the label, or the outputs, of a state of another automaton with these symbols.
  void copy_labels(State state, const Dfa& other, State like);
  /// An automaton with no transitions, but with this one's labelling and fallback.
  [[nodiscard]] Dfa blank(const Alphabet& alphabet, std::size_t states = 1) const;

  /// The word is over this automaton's alphabet.
  [[nodiscard]] bool accepts(Word word) const;
  /// The class or last output of each string. Matches symbols by their texts.
  [[nodiscard]] std::vector<Label> classify(const Sample& sample) const;
  /// kNoState for a string that leaves the automaton.
  [[nodiscard]] std::vector<State> end_states(const Sample& sample) const;
  /// The outputs of all strings in a row, as a sample of such traces would hold them.
  [[nodiscard]] std::vector<Label> outputs(const Sample& sample, Traces traces) const;
  /// The strings with this automaton's labels.
  [[nodiscard]] Sample labelled(const Sample& sample) const;

  /// The same behaviour, complete over an alphabet that holds this one's symbols.
  /// Adds a dead state if a transition is missing.
  [[nodiscard]] Dfa completed(const Alphabet& alphabet) const;
  /// The first state that gives only the fallback and that no transition leaves, or kNoState.
  [[nodiscard]] State dead_state() const;

  /// Leaves the counts aside.
  bool operator==(const Dfa& other) const;

 private:
  Alphabet alphabet_;
  Labelling labelling_;
  Label fallback_;
  std::vector<State> table_;
  std::vector<Label> labels_;
  std::vector<Label> outputs_;  ///< Beside the table, in a Mealy machine.
  Counts counts_;
};

}  // namespace nerode
