#include "nerode/automata/counts.hpp"

#include <algorithm>

namespace nerode {

Counts count_strings(const Dfa& dfa, const Sample& sample) {
  const std::size_t classes = sample.labelling().size();
  Counts counts{std::vector<double>(dfa.states() * classes),
                std::vector<double>(dfa.states() * dfa.symbols())};
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] == Label::unknown) continue;
    const double weight = sample.weight(row);
    State state = 0;
    for (const Symbol symbol : sample[row]) {
      counts.uses[state * dfa.symbols() + symbol] += weight;
      if (state = dfa.next(state, symbol); state == kNoState) break;
    }
    if (state != kNoState) counts.ends[state * classes + number_of(sample.labels()[row])] += weight;
  }
  return counts;
}

Tally tally_of(const Dfa& dfa, const Sample& sample) {
  return score(sample, dfa.outputs(sample, sample.traces())).strings;
}

void label_states_by_vote(Dfa& dfa, const Sample& sample, Label usual) {
  const std::size_t classes = sample.labelling().size();
  const std::vector<double> votes = count_strings(dfa, sample).ends;
  for (State state = 0; state < dfa.states(); ++state) {
    const auto own = std::span(votes).subspan(state * classes, classes);
    const auto most = std::ranges::max_element(own);
    dfa.set_label(state, *most > own[number_of(usual)] ? nth_label(most - own.begin()) : usual);
  }
  if (!sample.labelling().binary()) dfa.set_fallback(usual);
}

}  // namespace nerode
