#include "nerode/benchmark/random_traces.hpp"

#include <algorithm>

#include "nerode/automata/depth.hpp"

namespace nerode {

Sample random_traces(const Dfa& machine, std::size_t count, Random& random) {
  constexpr std::size_t kShortest = 10;
  const std::size_t longest = std::max<std::size_t>(30, depths(machine).back().length + 10);
  std::vector<std::vector<Symbol>> usable(machine.states());
  for (State state = 0; state < machine.states(); ++state) {
    for (Symbol symbol = 0; symbol < machine.symbols(); ++symbol) {
      if (machine.output(state, symbol) != Label::unknown) usable[state].push_back(symbol);
    }
  }
  Strings inputs;
  while (inputs.size() < count) {
    State state = 0;
    for (std::size_t left = kShortest + random.below(longest - kShortest + 1);
         left > 0 && state != kNoState && !usable[state].empty(); --left) {
      const Symbol symbol = usable[state][random.below(usable[state].size())];
      inputs.push_symbol(symbol);
      state = machine.next(state, symbol);
    }
    inputs.end_word();
  }
  return machine.labelled({machine.alphabet(), std::move(inputs)});
}

}  // namespace nerode
