#include <gtest/gtest.h>

#include <set>

#include "nerode/automata/compare.hpp"
#include "nerode/automata/depth.hpp"
#include "nerode/automata/guess.hpp"
#include "nerode/automata/minimise.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

/// The last output on each of the strings, by a plain walk.
std::vector<Label> plain_outputs(const Dfa& dfa, State start, const Strings& strings) {
  std::vector<Label> outputs;
  for (std::size_t row = 0; row < strings.size(); ++row) {
    State state = start;
    Label last = dfa.label(state);
    for (const Symbol symbol : strings[row]) {
      last = state == kNoState ? dfa.fallback() : dfa.output(state, symbol);
      if (state != kNoState) state = dfa.next(state, symbol);
    }
    outputs.push_back(last);
  }
  return outputs;
}

Dfa small_machine(std::size_t round, Random& random) {
  const Dfa dfa = random_dfa(letters("ab"), 1 + round % 4, random,
                             classes(1 + round % 5, kEveryKindOfLabel[round % 3]));
  return round % 7 < 2 ? with_gaps(dfa, random) : dfa;
}

TEST(Machines, MinimiseKeepsOneStateForEachBehaviour) {
  Random random(1, "minimal machines");
  const Sample all(letters("ab"), all_strings(2, 6));
  for (std::size_t round = 0; round < 400; ++round) {
    const Dfa dfa = small_machine(round, random);
    const Dfa complete = dfa.completed(dfa.alphabet());
    std::set<std::vector<Label>> behaviours;
    for (const Depth depth : depths(complete))
      behaviours.insert(plain_outputs(complete, depth.state, all.strings()));
    const Dfa minimal = minimise(dfa);
    ASSERT_EQ(minimal.states(), behaviours.size()) << round;
    ASSERT_EQ(minimal.classify(all), plain_outputs(dfa, 0, all.strings())) << round;
    ASSERT_EQ(dfa.labelled(all).labels(), dfa.classify(all)) << round;
  }
}

TEST(Machines, TheCounterexampleIsTheFirstStringThatDiffers) {
  Random random(1, "machine counterexamples");
  const Strings all = all_strings(2, 9);
  for (std::size_t round = 0; round < 400; ++round) {
    const Dfa one = small_machine(round, random);
    const Dfa other = small_machine(round, random);
    const std::vector<Label> outputs = plain_outputs(one, 0, all);
    const std::size_t first =
        std::ranges::mismatch(outputs, plain_outputs(other, 0, all)).in1 - outputs.begin();
    const auto word = shortest_counterexample(one, other);
    ASSERT_EQ(word.has_value(), first < all.size()) << round;
    ASSERT_TRUE(!word || std::ranges::equal(*word, all[first])) << round;
  }
}

TEST(Machines, GuessingCompletesAndChangesNothingKnown) {
  Random random(1, "guesses");
  for (std::size_t round = 0; round < 60; ++round) {
    const Dfa partial = with_gaps(
        random_dfa(letters("abc"), 6, random, classes(3, kEveryKindOfLabel[round % 3])), random);
    const Dfa complete = guess_what_is_missing(partial, nth_label(0));
    ASSERT_EQ(complete.states(), partial.states());
    for (State state = 0; state < partial.states(); ++state) {
      for (Symbol symbol = 0; symbol < partial.symbols(); ++symbol) {
        ASSERT_NE(complete.output(state, symbol), Label::unknown);
        if (partial.next(state, symbol) == kNoState) continue;
        ASSERT_EQ(complete.next(state, symbol), partial.next(state, symbol));
        ASSERT_EQ(complete.output(state, symbol), partial.output(state, symbol));
      }
    }
  }
}

}  // namespace
}  // namespace nerode::testing
