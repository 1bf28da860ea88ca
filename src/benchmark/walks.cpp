#include "nerode/benchmark/walks.hpp"

#include <algorithm>
#include <utility>

#include "benchmark/word_set.hpp"
#include "nerode/automata/minimise.hpp"

namespace nerode {
namespace {

// On a deep automaton, walks need exponential time to cover it, or even to end.
constexpr std::size_t kCoveringSymbols = std::size_t{1} << 18;
constexpr std::size_t kLongestWalk = 1000;

struct Edge {
  State source = kNoState;
  Symbol symbol = kNoSymbol;
};

/// For each state, the last transition of a shortest way to it.
std::vector<Edge> shortest_ways(const Dfa& minimal) {
  std::vector<Edge> ways(minimal.states());
  for (State state = 0; state < minimal.states(); ++state) {  // They are numbered breadth first.
    for (Symbol symbol = 0; symbol < minimal.symbols(); ++symbol) {
      const State next = minimal.next(state, symbol);
      if (next != 0 && ways[next].source == kNoState) ways[next] = {state, symbol};
    }
  }
  return ways;
}

}  // namespace

/// Draws the walks of one class, and remembers what they have covered.
class Walks::Walker {
 public:
  Walker(const Dfa& target, const Usable& usable, Random& random)
      : target_(target),
        usable_(usable),
        random_(random),
        covered_(target.states() * (target.symbols() + 1)),
        uncovered_(usable.symbols.size() + usable.states_of_class) {
    word_.reserve(64);
  }

  [[nodiscard]] bool covers_all() const { return uncovered_ == 0; }

  /// Stops at a state of the class every other time.
  Word walk() {
    restart();
    while (word_.size() < kLongestWalk) {
      const std::size_t first = usable_.first[state_];
      const std::size_t choices = usable_.first[state_ + 1] - first;
      std::uint64_t bits = random_.bits();
      const bool stops = take_digit(bits, 2) == 0;
      if (in_class(state_) && (stops || choices == 0)) break;
      take(usable_.symbols[first + take_digit(bits, choices)]);
    }
    return finish();
  }

  /// Adds a shortest string for each transition and each state that no walk has covered.
  void cover_the_rest(WordSet& words) {
    const std::vector<Edge> ways = shortest_ways(target_);
    for (State state = 0; state < target_.states(); ++state) {
      for (std::size_t place = usable_.first[state]; place < usable_.first[state + 1]; ++place) {
        if (covered(state, usable_.symbols[place]) != 0) continue;
        go_to(state, ways);
        take(usable_.symbols[place]);
        words.insert(finish());
      }
      if (in_class(state) && covered(state, target_.symbols()) == 0) {
        go_to(state, ways);
        words.insert(finish());
      }
    }
  }

 private:
  [[nodiscard]] bool in_class(State state) const { return target_.label(state) == usable_.label; }

  /// The column after the last symbol stands for ending in the state.
  std::uint8_t& covered(State state, std::size_t column) {
    return covered_[state * (target_.symbols() + 1) + column];
  }
  void cover(std::size_t column) { uncovered_ -= 1 - std::exchange(covered(state_, column), 1); }

  void restart() {
    word_.clear();
    state_ = 0;
  }
  void take(Symbol symbol) {
    cover(symbol);
    word_.push_back(symbol);
    state_ = target_.next(state_, symbol);
  }
  Word finish() {
    while (!in_class(state_)) take(usable_.toward_class[state_]);
    cover(target_.symbols());
    return word_;
  }
  void go_to(State state, const std::vector<Edge>& ways) {
    std::vector<Symbol> backwards;
    for (; state != 0; state = ways[state].source) backwards.push_back(ways[state].symbol);
    restart();
    std::for_each(backwards.rbegin(), backwards.rend(), [&](Symbol symbol) { take(symbol); });
  }

  const Dfa& target_;
  const Usable& usable_;
  Random& random_;
  std::vector<std::uint8_t> covered_;
  std::size_t uncovered_;
  std::vector<Symbol> word_;
  State state_ = 0;
};

Walks::Walks(const Dfa& target) : target_(minimise(target)) {
  for (std::size_t number = target_.labelling().size(); number-- > 0;)
    classes_.push_back(usable_for(nth_label(number)));
}

Walks::Usable Walks::usable_for(Label label) const {
  Usable usable{.label = label, .toward_class = std::vector(target_.states(), kNoSymbol)};
  std::vector<std::vector<Edge>> incoming(target_.states());
  std::vector<bool> reaches_class(target_.states());
  std::vector<State> queue;
  for (State state = 0; state < target_.states(); ++state) {
    for (Symbol symbol = 0; symbol < target_.symbols(); ++symbol) {
      incoming[target_.next(state, symbol)].push_back({state, symbol});
    }
    reaches_class[state] = target_.label(state) == label;
    if (reaches_class[state]) queue.push_back(state);
  }
  usable.states_of_class = queue.size();
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Edge edge : incoming[queue[next]]) {
      if (reaches_class[edge.source]) continue;
      reaches_class[edge.source] = true;
      usable.toward_class[edge.source] = edge.symbol;
      queue.push_back(edge.source);
    }
  }
  for (State state = 0; state < target_.states(); ++state) {
    usable.first.push_back(usable.symbols.size());
    for (Symbol symbol = 0; symbol < target_.symbols(); ++symbol) {
      if (reaches_class[target_.next(state, symbol)]) usable.symbols.push_back(symbol);
    }
  }
  usable.first.push_back(usable.symbols.size());
  return usable;
}

Sample Walks::complete_sample(Random& random) const {
  Strings strings;
  std::vector<Label> labels;
  for (const Usable& usable : classes_) {
    if (usable.states_of_class == 0) continue;
    Walker walker(target_, usable, random);
    WordSet words;
    std::size_t walks = 0;
    for (std::size_t symbols = 0; !walker.covers_all() && symbols < kCoveringSymbols; ++walks) {
      const Word word = walker.walk();
      symbols += word.size();
      words.insert(word);
    }
    for (std::size_t more = 0; more < 3 * walks; ++more) words.insert(walker.walk());
    if (!walker.covers_all()) walker.cover_the_rest(words);

    const std::size_t drawn = words.size();
    strings.reserve(strings.size() + drawn + 1,
                    strings.symbols().size() + words.words().symbols().size());
    if (target_.label(0) == usable.label && words.insert({})) strings.end_word();
    for (std::size_t index = 0; index < drawn; ++index) strings.push_back(words.words()[index]);
    labels.resize(strings.size(), usable.label);
  }
  return {target_.alphabet(), std::move(strings), std::move(labels), {}, target_.labelling()};
}

}  // namespace nerode
