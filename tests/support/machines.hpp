#pragma once

#include <array>

#include "nerode/automata/random_dfa.hpp"
#include "support/samples.hpp"

namespace nerode::testing {

inline constexpr std::array kEveryKindOfLabel = {Traces::none, Traces::moore, Traces::mealy};

/// The labels "c0", "c1" and so on.
inline Labelling classes(std::size_t count, Traces traces = Traces::none) {
  std::vector<std::string> names = numbers(count).texts();
  for (std::string& name : names) name.insert(0, "c");
  return Labelling(names, traces);
}

/// Takes out about one transition in five.
inline Dfa with_gaps(Dfa dfa, Random& random) {
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      if (random.below(5) > 0) continue;
      dfa.set_next(state, symbol, kNoState);
      if (dfa.is_mealy()) dfa.set_output(state, symbol, Label::unknown);
    }
  }
  return dfa;
}

inline Sample labelled_at_random(const Dfa& target, std::size_t count, std::size_t max_length,
                                 Random& random) {
  return target.labelled(
      {target.alphabet(), random_strings(count, target.symbols(), 0, max_length, random)});
}

}  // namespace nerode::testing
