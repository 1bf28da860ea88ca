#include "nerode/automata/scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nerode {
namespace {

/// The choices of a run are the symbols, and then stopping.
class RunChances {
 public:
  explicit RunChances(const Dfa& dfa)
      : dfa_(dfa),
        choices_(dfa.symbols() + 1),
        log_chances_(dfa.states() * choices_),
        usual_targets_(dfa.symbols()) {
    std::vector<double> overall(choices_, 0.5);
    for (State state = 0; state < dfa.states(); ++state) {
      for (std::size_t choice = 0; choice < choices_; ++choice)
        overall[choice] += count(state, choice);
    }
    const double all = std::accumulate(overall.begin(), overall.end(), 0.5);
    log_of_new_symbol_ = std::log(0.5 / all);
    for (double& share : overall) share /= all;
    for (State state = 0; state < dfa.states(); ++state) set_chances(state, overall);
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      usual_targets_[symbol] = usual_target(symbol);
  }

  [[nodiscard]] double log_probability(Word word, const std::vector<Symbol>& places) const {
    double sum = 0;
    State state = 0;
    for (const Symbol foreign : word) {
      const Symbol symbol = places[foreign];
      sum += symbol == kNoSymbol ? log_of_new_symbol_ : log_chances_[state * choices_ + symbol];
      if (symbol != kNoSymbol)
        state = count(state, symbol) > 0 ? dfa_.next(state, symbol) : usual_targets_[symbol];
    }
    return sum + log_chances_[state * choices_ + dfa_.symbols()];
  }

 private:
  [[nodiscard]] double count(State state, std::size_t choice) const {
    if (choice == dfa_.symbols()) return dfa_.counts().ends[2 * state + 1];
    return dfa_.next(state, choice) == kNoState
               ? 0
               : dfa_.counts().uses[state * dfa_.symbols() + choice];
  }

  /// As Good and Turing found, new choices are about as likely as those made once.
  void set_chances(State state, const std::vector<double>& overall) {
    double visits = 0;
    double spare = 1;
    for (std::size_t choice = 0; choice < choices_; ++choice) {
      visits += count(state, choice);
      spare += count(state, choice) == 1 ? 1 : 0;
    }
    for (std::size_t choice = 0; choice < choices_; ++choice) {
      log_chances_[state * choices_ + choice] =
          std::log((count(state, choice) + spare * overall[choice]) / (visits + spare));
    }
  }

  [[nodiscard]] State usual_target(Symbol symbol) const {
    std::vector<double> arrivals(dfa_.states());
    for (State state = 0; state < dfa_.states(); ++state) {
      if (count(state, symbol) > 0) arrivals[dfa_.next(state, symbol)] += count(state, symbol);
    }
    return std::ranges::max_element(arrivals) - arrivals.begin();
  }

  const Dfa& dfa_;
  std::size_t choices_;
  std::vector<double> log_chances_;  ///< As [state][choice].
  std::vector<State> usual_targets_;
  double log_of_new_symbol_ = 0;
};

/// kNoState stands for the strings that leave the automaton.
void add_log_odds(const Dfa& dfa, State state, std::vector<double>& odds) {
  const std::size_t classes = dfa.labelling().size();
  std::vector<double> weights(classes, 0.5 / static_cast<double>(classes));
  const bool counted = state != kNoState && !dfa.counts().ends.empty();
  for (std::size_t number = 0; counted && number < classes; ++number)
    weights[number] += dfa.counts().ends[state * classes + number];
  if (const Label label = state == kNoState ? dfa.fallback() : dfa.label(state);
      label != Label::unknown)
    weights[number_of(label)] += dfa.counts().ends.empty() ? 1.5 : 0.5;
  const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t number = classes == 2 ? 1 : 0; number < classes; ++number)
    odds.push_back(std::log(weights[number] / std::max(all - weights[number], 0.25)));
}

}  // namespace

std::vector<double> log_probabilities(const Dfa& dfa, const Sample& sample) {
  const RunChances chances(dfa);
  const std::vector<Symbol> places = sample.alphabet().places_in(dfa.alphabet());
  std::vector<double> logs(sample.size());
  for (std::size_t row = 0; row < sample.size(); ++row)
    logs[row] = chances.log_probability(sample[row], places);
  return logs;
}

std::vector<double> log_odds(const Dfa& dfa, const Sample& sample) {
  std::vector<double> of_states;
  add_log_odds(dfa, kNoState, of_states);
  const auto width = std::ssize(of_states);
  for (State state = 0; state < dfa.states(); ++state) add_log_odds(dfa, state, of_states);
  std::vector<double> odds;
  odds.reserve(sample.size() * width);
  for (const State end : dfa.end_states(sample)) {
    const auto own = of_states.begin() + (end == kNoState ? 0 : end + 1) * width;
    odds.insert(odds.end(), own, own + width);
  }
  return odds;
}

}  // namespace nerode
