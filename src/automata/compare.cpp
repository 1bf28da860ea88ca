#include "nerode/automata/compare.hpp"

#include <algorithm>
#include <numeric>

namespace nerode {

// Hopcroft and Karp's search. It skips a pair that earlier pairs already tie together: any word
// that tells such a pair apart also tells one of the earlier pairs apart.
std::optional<std::vector<Symbol>> shortest_counterexample(const Dfa& left, const Dfa& right) {
  const Alphabet alphabet = left.alphabet().united_with(right.alphabet());
  const Dfa first = left.completed(alphabet);
  const Dfa second = right.completed(alphabet);

  std::vector<std::size_t> leader(first.states() + second.states());
  std::ranges::iota(leader, 0);
  const auto find = [&](std::size_t state) {
    while (leader[state] != state) state = leader[state] = leader[leader[state]];
    return state;
  };

  struct Pair {
    State first, second;
    std::size_t parent;
    Symbol symbol;
  };
  const bool mealy = left.is_mealy() || right.is_mealy();
  const std::vector<Label> places = left.labelling().places_in(right.labelling());
  const auto differ = [&](Label one, Label other) {
    return translated(one, places) != other || (one == Label::unknown) != (other == Label::unknown);
  };
  if (!mealy && differ(first.label(0), second.label(0))) return std::vector<Symbol>();

  std::vector<Pair> queue{{0, 0, 0, 0}};
  const auto last_word = [&] {
    std::vector<Symbol> word;
    for (std::size_t step = queue.size() - 1; step != 0; step = queue[step].parent) {
      word.push_back(queue[step].symbol);
    }
    std::ranges::reverse(word);
    return word;
  };
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const Pair pair = queue[at];
    const std::size_t one = find(pair.first);
    const std::size_t other = find(first.states() + pair.second);
    if (one == other) continue;
    leader[one] = other;
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      queue.push_back(
          {first.next(pair.first, symbol), second.next(pair.second, symbol), at, symbol});
      if (differ(first.output(pair.first, symbol), second.output(pair.second, symbol)))
        return last_word();
    }
  }
  return std::nullopt;
}

}  // namespace nerode
