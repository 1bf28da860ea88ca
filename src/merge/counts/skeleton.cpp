#include "merge/counts/skeleton.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "nerode/automata/counts.hpp"
#include "nerode/automata/guess.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::merge {
namespace {

/// A state in which no string ended may accept, and have had too few visits to show it. Runs end
/// in accepting states at a rate s a visit, and negative strings in the others at a lower rate r.
/// If a state's own rate is exponential about these, then after n visits the next string to end
/// there is likelier positive while n^2 s r < 1.
void accept_where_runs_may_end(Dfa& dfa, const Skeleton& skeleton, const Sample& sample) {
  const std::vector<double> ends = count_strings(dfa, sample).ends;
  std::vector<double> visits(dfa.states());
  std::array<double, 2> visits_by_label = {1, 1};
  std::array<double, 2> ends_by_label = {1, 1};
  for (State state = 0; state < dfa.states(); ++state) {
    const auto row = std::span(skeleton.uses).subspan(state * skeleton.symbols, skeleton.symbols);
    visits[state] = std::accumulate(row.begin(), row.end(), ends[2 * state + 1]);
    const std::size_t label = number_of(dfa.label(state));
    visits_by_label.at(label) += visits[state];
    ends_by_label.at(label) += ends[2UZ * state + label];
  }
  const double negative_rate = ends_by_label[0] / visits_by_label[0];
  const double stopping_rate = ends_by_label[1] / visits_by_label[1];
  for (State state = 0; state < dfa.states() && negative_rate < stopping_rate; ++state) {
    if (ends[2UZ * state] == 0 && visits[state] > 0 &&
        std::pow(visits[state], 2) * negative_rate * stopping_rate < 1)
      dfa.set_label(state, Label::positive);
  }
}

}  // namespace

Dfa automaton_of(const Skeleton& skeleton, const Sample& sample, bool runs) {
  Dfa dfa(sample.alphabet(), skeleton.states(), sample.labelling());
  dfa.set_transitions(skeleton.next);
  const bool missing_rejects = runs && sample.labelling().binary();
  const Label usual = missing_rejects ? Label::negative : commonest_label(sample);
  label_states_by_vote(dfa, sample, usual);
  if (!missing_rejects) return minimise(guess_what_is_missing(dfa, usual));
  if (!all_positive(sample)) {
    accept_where_runs_may_end(dfa, skeleton, sample);
    return minimise(dfa);
  }
  dfa = dfa.completed(dfa.alphabet());
  dfa.set_counts(count_strings(dfa, sample));
  return dfa;
}

std::optional<Skeleton> skeleton_of(const Dfa& dfa, const Sample& sample, bool runs) {
  Skeleton skeleton{std::max<std::size_t>(dfa.symbols(), 1)};
  skeleton.next.resize(dfa.states() * skeleton.symbols, kNoState);
  skeleton.uses.resize(skeleton.next.size());
  const State dead = runs && sample.labelling().binary() ? dfa.dead_state() : kNoState;
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      if (dfa.next(state, symbol) != dead)
        skeleton.next[state * skeleton.symbols + symbol] = dfa.next(state, symbol);
    }
  }
  if (!runs) return skeleton;
  const std::vector<Label> answers = dfa.classify(sample);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (answers[row] == sample.labels()[row] || sample.labels()[row] == Label::unknown) continue;
    if (sample[row].empty()) return std::nullopt;
    std::size_t last = 0;
    State state = 0;
    for (const Symbol symbol : sample[row]) {
      last = state * skeleton.symbols + symbol;
      if (state = skeleton.next[last]; state == kNoState) break;
    }
    skeleton.next[last] = kNoState;
  }
  return skeleton;
}

}  // namespace nerode::merge
