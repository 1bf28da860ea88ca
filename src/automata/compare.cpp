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
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::size_t state) {
    while (leader[state] != state) state = leader[state] = leader[leader[state]];
    return state;
  };

  struct Pair {
    State first, second;
    std::size_t parent;
    Symbol symbol;
  };
  std::vector<Pair> queue{{0, 0, 0, 0}};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const Pair pair = queue[at];
    if (first.accepting(pair.first) != second.accepting(pair.second)) {
      std::vector<Symbol> word;
      for (std::size_t step = at; step != 0; step = queue[step].parent) {
        word.push_back(queue[step].symbol);
      }
      std::ranges::reverse(word);
      return word;
    }
    const std::size_t one = find(pair.first);
    const std::size_t other = find(first.states() + pair.second);
    if (one == other) continue;
    leader[one] = other;
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      queue.push_back(
          {first.next(pair.first, symbol), second.next(pair.second, symbol), at, symbol});
    }
  }
  return std::nullopt;
}

}  // namespace nerode
