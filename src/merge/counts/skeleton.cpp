#include "merge/counts/skeleton.hpp"

#include "nerode/automata/counts.hpp"
#include "nerode/automata/guess.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::merge {

Dfa automaton_of(const Skeleton& skeleton, const Sample& sample, bool runs) {
  Dfa dfa(sample.alphabet(), skeleton.states(), sample.labelling());
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      dfa.set_next(state, symbol, skeleton.next[state * skeleton.symbols + symbol]);
  }
  const bool missing_rejects = runs && sample.labelling().binary();
  const Label usual = missing_rejects ? Label::negative : commonest_label(sample);
  label_states_by_vote(dfa, sample, usual);
  if (!runs || !all_positive(sample))
    return minimise(missing_rejects ? dfa : guess_what_is_missing(dfa, usual));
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
