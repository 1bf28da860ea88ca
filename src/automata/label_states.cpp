#include "nerode/automata/label_states.hpp"

#include <algorithm>

namespace nerode {

void label_states_by_vote(Dfa& dfa, const Sample& sample, Label usual) {
  const std::size_t classes = sample.labelling().size();
  std::vector<double> votes(dfa.states() * classes);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    State state = 0;
    for (const Symbol symbol : sample[row])
      state = state == kNoState ? state : dfa.next(state, symbol);
    if (state != kNoState && sample.labels()[row] != Label::unknown)
      votes[state * classes + number_of(sample.labels()[row])] += sample.weight(row);
  }
  for (State state = 0; state < dfa.states(); ++state) {
    const auto own = std::span(votes).subspan(state * classes, classes);
    const auto most = std::ranges::max_element(own);
    dfa.set_label(state, *most > own[number_of(usual)] ? nth_label(most - own.begin()) : usual);
  }
  if (!sample.labelling().binary()) dfa.set_fallback(usual);
}

}  // namespace nerode
