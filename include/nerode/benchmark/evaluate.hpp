#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nerode/core/score.hpp"
#include "nerode/learn/model.hpp"

namespace nerode {

/// A model beside a target automaton.
struct Comparison {
  struct Counterexample {
    std::string input;  ///< Spelled as users write it.
    std::string model_output;
    std::string target_output;
    bool accepted_by_target = false;
  };

  std::optional<bool> equivalent = {};  ///< Unknown if a model that is no automaton made no error.
  std::optional<Counterexample> counterexample = {};  ///< A shortest one.
  std::optional<std::size_t> states = {};
  std::size_t target_states = 0;
  std::size_t max_length = 0;
};

/// `facts_of` in report/facts.hpp turns it into text.
struct Evaluation {
  Labelling labelling;  ///< The test's.
  Score score = {};
  std::vector<Tally> by_length = {};
  std::optional<Comparison> comparison = {};
};

/// Throws InputError if no string has a label.
Evaluation evaluate(const Model& model, const Sample& test, const Context& context = {});

/// On every string up to `max_length`: by default as long as keeps them few. An automaton is also
/// compared exactly.
Evaluation evaluate(const Model& model, const Dfa& target,
                    std::optional<std::size_t> max_length = {}, const Context& context = {});

}  // namespace nerode
