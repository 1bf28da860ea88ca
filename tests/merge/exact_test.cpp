#include <gtest/gtest.h>

#include <cmath>

#include "merge/exact/walk_code.hpp"
#include "merge/plain.hpp"
#include "nerode/merge/edsm.hpp"
#include "nerode/merge/exact.hpp"

namespace nerode::testing {
namespace {

bool table_fits(const Sample& sample, const std::vector<std::size_t>& table, std::size_t states) {
  std::vector<Label> labels(states + 1, Label::unknown);
  labels[states] = Label::negative;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    std::size_t state = 0;
    for (const Symbol symbol : sample[i]) {
      if (state < states) state = table[state * sample.alphabet().size() + symbol];
    }
    if (labels[state] == Label::unknown) labels[state] = sample.labels()[i];
    if (labels[state] != sample.labels()[i]) return false;
  }
  return true;
}

/// Tries every transition table, with a dead state for free if `trim`.
std::size_t fewest_states_by_brute_force(const Sample& sample, bool trim) {
  if (trim && sample.count(Label::positive) == 0) return 0;
  for (std::size_t states = 1;; ++states) {
    std::vector<std::size_t> table(states * sample.alphabet().size());
    for (std::size_t digit = 0; digit < table.size();) {
      if (table_fits(sample, table, states)) return states;
      for (digit = 0; digit < table.size() && ++table[digit] == states + (trim ? 1 : 0); ++digit) {
        table[digit] = 0;
      }
    }
  }
}

TEST(Exact, AgreesWithBruteForce) {
  Random random(1, "exact");
  for (std::size_t round = 0; round < 200; ++round) {
    const std::size_t symbols = 1 + round % 3;
    const Sample sample = random_problem(symbols == 3 ? 3 : 4, symbols, 3 + round % 23, 6, random);
    const Learned complete = exact(sample);
    EXPECT_TRUE(complete.minimal);
    EXPECT_EQ(complete.dfa.states(), fewest_states_by_brute_force(sample, false)) << round;
    EXPECT_EQ(complete.lower_bound, complete.dfa.states());
    const Learned trim = exact_trim(sample);
    EXPECT_TRUE(trim.minimal);
    EXPECT_EQ(trim.lower_bound, fewest_states_by_brute_force(sample, true)) << round;
    EXPECT_LE(trim.dfa.states(), trim.lower_bound + 1);
  }
}

TEST(ExactWalk, CountsTheBitsOfAnAutomatonAndItsWalks) {
  Dfa a_star_b(letters("ab"), 2);
  a_star_b.set_next(0, 0, 0);
  a_star_b.set_next(0, 1, 1);
  a_star_b.set_accepting(1, true);
  const Sample sample = sample_of("ab", {"aab", "ba"}, {Label::positive, Label::negative});
  const double automaton = 2 + 2 * std::log2(3);
  const double positive = 1 + 1 + 1 + 0;
  const double negative = std::log2(3) + 1 + std::log2(3);
  EXPECT_NEAR(merge::walk_code_length(a_star_b, sample), automaton + positive + negative, 1e-9);
}

TEST(ExactWalk, SpendsAStateOnWhatThePositivesNeverDo) {
  std::vector<std::string> words{"b", "a", "c", "", "bb", "aba", "cbc", "ba", "bc", "abb"};
  std::vector<Label> labels(words.size(), Label::negative);
  labels[0] = Label::positive;
  for (std::size_t run = 1; run <= 8; ++run) {
    for (const char symbol : {'a', 'c'}) {
      words.push_back(std::string(run, symbol) + "b");
      labels.push_back(Label::positive);
    }
  }
  const Sample sample = sample_of("abc", words, labels);
  const Sample mixed = sample_of("abc", {"acb"});
  EXPECT_TRUE(exact_trim(sample).dfa.accepts(mixed[0]));
  const Learned learned = exact_walk(sample);
  EXPECT_FALSE(learned.dfa.accepts(mixed[0]));
  EXPECT_FALSE(learned.minimal);
}

TEST(Exact, ImprovesOnEdsmOnceTheSearchProvesLong) {
  Random random(2, "exact");
  const Sample sample = random_problem(25, 2, 200, 12, random);
  int polls = 0;
  const Learned learned = exact(sample, {.stop_requested = [&] { return ++polls > 40'000; }});
  EXPECT_LT(learned.dfa.states() + 1, edsm(sample).dfa.states());
  EXPECT_EQ(learned.dfa.classify(sample), sample.labels());
}

TEST(Exact, GivesBothBoundsWhenCutShort) {
  Random random(2, "exact");
  const Sample sample = random_problem(200, 2, 300, 14, random);
  int polls = 0;
  const Learned learned = exact(sample, {.stop_requested = [&] { return ++polls > 500; }});
  EXPECT_TRUE(learned.timed_out);
  EXPECT_FALSE(learned.minimal);
  EXPECT_GT(learned.lower_bound, 3);
  EXPECT_LT(learned.lower_bound, learned.dfa.states());
  EXPECT_LT(learned.dfa.states(), 60);
}

}  // namespace
}  // namespace nerode::testing
