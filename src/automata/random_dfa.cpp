#include "nerode/automata/random_dfa.hpp"

namespace nerode {

Dfa random_dfa(const Alphabet& alphabet, std::size_t states, Random& random,
               const Labelling& labelling) {
  const auto random_label = [&] { return nth_label(random.below(labelling.size())); };
  Dfa dfa(alphabet, states, labelling);
  for (State state = 0; state < states; ++state) {
    if (!dfa.is_mealy()) dfa.set_label(state, random_label());
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      dfa.set_next(state, symbol, static_cast<State>(random.below(states)));
      if (dfa.is_mealy()) dfa.set_output(state, symbol, random_label());
    }
  }
  return dfa;
}

}  // namespace nerode
