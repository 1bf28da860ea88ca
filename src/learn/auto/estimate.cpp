#include "learn/auto/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/log_gamma.hpp"
#include "core/rounding.hpp"
#include "grow/scorer.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/automata/scores.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/core/random.hpp"
#include "nerode/grow/grow.hpp"

namespace nerode {
namespace {

/// Only the transitions that strings take count. A row lists them, or a default and exceptions.
double length_of_used_transitions(const Dfa& dfa, const Counts& counts) {
  const double of_target = std::log(dfa.states());
  std::vector<double> by_target(dfa.states());
  double nats = -log_gamma(static_cast<double>(dfa.states()));
  for (State state = 0; state < dfa.states(); ++state) {
    double used = 0;
    double agreeing = 0;
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      if (counts.uses[state * dfa.symbols() + symbol] == 0) continue;
      ++used;
      agreeing = std::max(agreeing, ++by_target[dfa.next(state, symbol)]);
    }
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      by_target[dfa.next(state, symbol)] = 0;
    if (used > 0)
      nats += std::min(used * of_target,
                       1 + of_target + (used - agreeing) * (std::log(used) + of_target));
  }
  return std::max(nats, 0.0);
}

/// Fano's: the most that a label can surprise, at this share of errors.
double entropy_of_errors(double errors, std::size_t classes) {
  if (errors <= 0) return 0;
  return -errors * std::log(errors / static_cast<double>(classes - 1)) -
         (1 - errors) * std::log1p(-errors);
}

}  // namespace

Explanation explanation(const Dfa& dfa, const Sample& sample) {
  const Counts counts = count_strings(dfa, sample);
  const std::size_t classes = sample.labelling().size();
  Explanation found{length_of_used_transitions(dfa, counts),
                    -grow::log_chance_of_labels<double>(counts.ends, classes)};
  if (dfa.states() <= kMaxGrownStates) {
    found.description =
        std::min(found.description, description_length(grow::SymbolClasses(grow::table_of(dfa))));
  }
  double strings = 0;
  for (State state = 0; state < dfa.states(); ++state) {
    const auto own = std::span(counts.ends).subspan(state * classes, classes);
    const double all = std::accumulate(own.begin(), own.end(), 0.0);
    const double most = std::ranges::max(own);
    strings += all;
    found.errors += all - most + (all == 1 ? 0.5 : 0);
  }
  found.errors /= strings;
  return found;
}

Dfa baseline_automaton(const Sample& sample) {
  Dfa dfa(sample.alphabet(), 1, sample.labelling());
  for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) dfa.set_next(0, symbol, 0);
  label_states_by_vote(dfa, sample, commonest_label(sample));
  return dfa;
}

double accuracy_by_length(const Explanation& own, const Explanation& baseline,
                          std::size_t classes) {
  const double saved = baseline.labels - own.labels;
  if (saved <= own.description || own.errors >= baseline.errors) return 1 - baseline.errors;
  const double entropy =
      std::lerp(entropy_of_errors(own.errors, classes), entropy_of_errors(baseline.errors, classes),
                std::pow(own.description / saved, 2));
  double least = own.errors;
  double most = baseline.errors;
  for (int halving = 0; halving < 30; ++halving) {
    const double middle = std::midpoint(least, most);
    (entropy_of_errors(middle, classes) < entropy ? least : most) = middle;
  }
  return 1 - most;
}

HeldOut hold_out(const Sample& sample, std::size_t fold, std::size_t folds, std::uint64_t seed) {
  std::vector<std::size_t> rows(sample.size());
  std::ranges::iota(rows, 0);
  Random(seed, "held out").shuffle(rows);
  std::vector<Label> labels(rows.size());
  std::ranges::transform(rows, labels.begin(),
                         [&](std::size_t row) { return sample.labels()[row]; });
  const std::vector<std::size_t> fold_of = stratified_folds(labels, folds);
  std::vector<std::size_t> training;
  std::vector<std::size_t> test;
  for (std::size_t turn = 0; turn < rows.size(); ++turn)
    (fold_of[turn] == fold ? test : training).push_back(rows[turn]);
  return {sample.select(training), sample.select(test)};
}

double log_chance_of_held_out_runs(const Dfa& dfa, const HeldOut& held_out) {
  const auto runs_of = [](const Sample& sample) {
    Strings runs;
    for (std::size_t row = 0; row < sample.size(); ++row) {
      if (sample.labels()[row] != Label::negative || !sample.labelling().binary())
        runs.push_back(sample[row]);
    }
    std::vector labels(runs.size(), Label::positive);
    return Sample(sample.alphabet(), std::move(runs), std::move(labels));
  };
  Dfa counted(dfa.alphabet(), dfa.states());
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      counted.set_next(state, symbol, dfa.next(state, symbol));
  }
  counted.set_counts(count_strings(counted, runs_of(held_out.training)));
  const std::vector<double> logs = log_probabilities(counted, runs_of(held_out.test));
  return std::accumulate(logs.begin(), logs.end(), 0.0);
}

double accuracy_from(Tally held_out) {
  return (static_cast<double>(held_out.right) + 0.5) / (static_cast<double>(held_out.total) + 1);
}

std::size_t folds_held_out(std::size_t strings) {
  constexpr std::size_t kEnoughStrings = 1000;
  return std::min({kFolds, strings, divide_up(kEnoughStrings * kFolds, strings)});
}

Tally tally_by_folds(const Sample& sample, std::uint64_t seed,
                     const std::function<Dfa(const Sample&)>& learn) {
  const std::size_t folds = std::min(kFolds, sample.size());
  Tally all;
  for (std::size_t fold = 0; folds > 1 && fold < folds_held_out(sample.size()); ++fold) {
    const auto [training, test] = hold_out(sample, fold, folds, seed);
    const Tally own = tally_of(learn(training), test);
    all = {all.right + own.right, all.total + own.total};
  }
  return all;
}

}  // namespace nerode
