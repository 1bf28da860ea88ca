#include <gtest/gtest.h>

#include <set>

#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/automata/random_dfa.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

Dfa random_partial_dfa(Random& random) {
  Dfa dfa = random_dfa(letters("ab"), 1 + random.below(5), random);
  if (random.coin()) dfa.set_next(static_cast<State>(random.below(dfa.states())), 1, kNoState);
  return dfa;
}

/// The Myhill-Nerode classes, counted by brute force. Enough for six states.
std::size_t count_residuals(const Dfa& dfa) {
  const Strings words = all_strings(2, 5);
  std::set<std::vector<bool>> residuals;
  for (std::size_t prefix = 0; prefix < words.size(); ++prefix) {
    std::vector<bool> residual(words.size());
    for (std::size_t suffix = 0; suffix < words.size(); ++suffix) {
      std::vector<Symbol> word(words[prefix].begin(), words[prefix].end());
      for (const Symbol symbol : words[suffix]) word.push_back(symbol);
      residual[suffix] = dfa.accepts(word);
    }
    residuals.insert(residual);
  }
  return residuals.size();
}

}  // namespace

TEST(Minimise, KeepsTheLanguageWithOneStateForEachResidual) {
  Random random(1, "minimise");
  const Sample words(letters("ab"), all_strings(2, 10));
  for (int trial = 0; trial < 200; ++trial) {
    const Dfa dfa = random_partial_dfa(random);
    const Dfa minimal = minimise(dfa);
    EXPECT_EQ(minimal.classify(words), dfa.classify(words));
    EXPECT_EQ(minimal.states(), count_residuals(dfa));
    EXPECT_EQ(minimise(minimal), minimal);
  }
}

TEST(Compare, FindsTheFirstWordOnWhichTwoAutomataDiffer) {
  Random random(1, "compare");
  const Strings words = all_strings(2, 11);
  for (int trial = 0; trial < 2000; ++trial) {
    const Dfa left = random_partial_dfa(random);
    Dfa right = left;
    right.set_next(static_cast<State>(random.below(left.states())), 0, 0);
    std::optional<std::vector<Symbol>> expected;
    for (std::size_t i = 0; i < words.size() && !expected; ++i) {
      if (left.accepts(words[i]) != right.accepts(words[i])) {
        expected.emplace(words[i].begin(), words[i].end());
      }
    }
    EXPECT_EQ(shortest_counterexample(left, right), expected);
  }
}

TEST(Dfa, MatchesSymbolsByTextAndRejectsNewOnes) {
  Dfa only_b(letters("b"));
  only_b.set_next(0, 0, 0);
  only_b.set_accepting(0, true);
  EXPECT_EQ(only_b.classify(sample_of("ab", {"bb", "ba"})),
            (std::vector{Label::positive, Label::negative}));
  EXPECT_TRUE(equivalent(only_b, only_b.completed(letters("ab"))));
}

}  // namespace nerode::testing
