#pragma once

#include <string>
#include <variant>
#include <vector>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/learn/svm.hpp"
#include "nerode/neural/net.hpp"

namespace nerode {

/// One `key: value` line.
struct Fact {
  std::string key;
  std::string value;

  bool operator==(const Fact&) const = default;
};

/// What a method learns.
struct Model {
  std::variant<Dfa, Net, Svm> classifier = Dfa();
  std::string method = {};       ///< Empty for an automaton that was read from a file.
  std::vector<Fact> facts = {};  ///< What the method found out, such as `minimal` or `epochs`.
  Splitting splitting = {};      ///< Of its training strings.

  bool finished = true;  ///< False if a time limit or a stop request cut its method short.

  /// How a model says that it is not finished.
  static Fact unfinished() { return {"finished", "no"}; }
  /// Null unless the model is an automaton.
  [[nodiscard]] const Dfa* dfa() const { return std::get_if<Dfa>(&classifier); }
  [[nodiscard]] const Alphabet& alphabet() const;
  [[nodiscard]] const Labelling& labelling() const;
  /// Whether a symbol outside the alphabet decides a string's fate.
  [[nodiscard]] bool needs_known_symbols() const;
  /// A label of its own for each string. Matches the sample's symbols to the model's by their
  /// texts.
  [[nodiscard]] std::vector<Label> classify(const Sample& sample,
                                            const Context& context = {}) const;
  /// As [string][score]. One score for two classes: the log odds of the positive one, an SVM's
  /// decision value, or the log probability under a probabilistic automaton. Otherwise one for each
  /// class. Throws InputError for a machine of traces.
  [[nodiscard]] std::vector<double> scores(const Sample& sample, const Context& context = {}) const;
  /// Answers like the test's outputs(), for `score`. Labels are matched by their names. Throws
  /// InputError if the test has none of the model's, or has traces and the model is no automaton.
  [[nodiscard]] std::vector<Label> answers_to(const Sample& test,
                                              const Context& context = {}) const;
  /// The method, the kind of model and its size (`states` of the minimal complete DFA), then
  /// `facts`, and `finished: no` if it is not.
  [[nodiscard]] std::vector<Fact> describe() const;
};

}  // namespace nerode
