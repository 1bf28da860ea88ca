#pragma once

#include <functional>
#include <optional>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/score.hpp"

namespace nerode {

/// How well an automaton explains the classes of its training strings, in nats.
struct Explanation {
  double description = 0;  ///< Of its transitions.
  double labels = 0;       ///< Given the states in which their strings end.
  double errors =
      0;  ///< The share of the strings that their state's vote would get wrong without them.

  [[nodiscard]] double length() const { return description + labels; }
};

/// The automaton is complete, and has the sample's alphabet and labelling.
Explanation explanation(const Dfa& dfa, const Sample& sample);

/// The complete automaton that gives every string the commonest label.
Dfa baseline_automaton(const Sample& sample);

/// The accuracy to expect on new strings, with none held out. It falls from the accuracy on the
/// sample to the baseline's as the description uses up what it saves on the labels. In entropy, it
/// falls by the square of that share.
double accuracy_by_length(const Explanation& own, const Explanation& baseline, std::size_t classes);

inline constexpr std::size_t kFolds = 10;

struct HeldOut {
  Sample training;
  Sample test;
};
/// One of `folds` that each have their share of every class.
HeldOut hold_out(const Sample& sample, std::size_t fold, std::size_t folds, std::uint64_t seed);

/// Of the test's strings that are not negative, as runs with the counts of the training strings.
double log_chance_of_held_out_runs(const Dfa& dfa, const HeldOut& held_out);

/// Of strings that were not learned from, by Laplace's rule with half a string on each side.
double accuracy_from(Tally held_out);

/// As many tenths as make a thousand strings, or all.
std::size_t folds_held_out(std::size_t strings);

/// Holds out so many tenths, one after another.
Tally tally_by_folds(const Sample& sample, std::uint64_t seed,
                     const std::function<Dfa(const Sample&)>& learn);

}  // namespace nerode
