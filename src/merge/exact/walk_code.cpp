#include "merge/exact/walk_code.hpp"

#include <array>
#include <cmath>
#include <vector>

namespace nerode::merge {
namespace {

/// For each state of a complete automaton, the bits that a walk of one class spends there.
std::vector<double> bits_of_choice(const Dfa& dfa, bool accepting) {
  std::vector<std::size_t> choices(dfa.states());
  for (bool grew = true; grew;) {
    grew = false;
    for (auto state = static_cast<State>(dfa.states()); state-- > 0;) {
      std::size_t count = dfa.accepting(state) == accepting ? 1 : 0;
      for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
        count += choices[dfa.next(state, symbol)] > 0 ? 1 : 0;
      }
      grew = grew || count > choices[state];
      choices[state] = count;
    }
  }
  std::vector<double> bits(dfa.states());
  for (State state = 0; state < dfa.states(); ++state) bits[state] = std::log2(choices[state]);
  return bits;
}

}  // namespace

double walk_code_length(const Dfa& dfa, const Sample& sample) {
  const auto states = static_cast<double>(dfa.states());
  double bits = states;
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      if (dfa.next(state, symbol) != kNoState) bits += std::log2(states + 1);
    }
  }
  const Dfa complete = dfa.completed(dfa.alphabet());
  const std::array by_class{bits_of_choice(complete, false), bits_of_choice(complete, true)};
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (sample.labels()[i] == Label::unknown) continue;
    const std::vector<double>& bits_at = by_class[sample.labels()[i] == Label::positive ? 1 : 0];
    State state = 0;
    for (const Symbol symbol : sample[i]) {
      bits += bits_at[state];
      state = complete.next(state, symbol);
    }
    bits += bits_at[state];
  }
  return bits;
}

}  // namespace nerode::merge
