#include "nerode/automata/random_dfa.hpp"

namespace nerode {

Dfa random_dfa(const Alphabet& alphabet, std::size_t states, Random& random) {
  Dfa dfa(alphabet, states);
  for (State state = 0; state < states; ++state) {
    dfa.set_accepting(state, random.coin());
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      dfa.set_next(state, symbol, static_cast<State>(random.below(states)));
    }
  }
  return dfa;
}

}  // namespace nerode
