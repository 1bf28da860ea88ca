#include <gtest/gtest.h>

#include <cmath>

#include "nerode/automata/counts.hpp"
#include "nerode/automata/scores.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

TEST(Scores, TheProbabilitiesOfAllRunsAddUpToNearlyOne) {
  Random random(1, "probabilities");
  for (int round = 0; round < 10; ++round) {
    Dfa dfa = random_dfa(letters("ab"), 1 + random.below(4), random);
    dfa.set_counts(count_strings(dfa, {dfa.alphabet(), random_strings(3000, 2, 0, 1, random),
                                       std::vector(3000, Label::positive)}));
    double sum = 0;
    for (const double own : log_probabilities(dfa, {dfa.alphabet(), all_strings(2, 14)}))
      sum += std::exp(own);
    ASSERT_LE(sum, 1 + 1e-9);
    ASSERT_GT(sum, 0.995);  // The rest is for longer runs, and for new symbols.
  }
}

TEST(Scores, ARunHasTheSharesOfItsChoices) {
  Dfa dfa(letters("ab"), 2);
  dfa.set_next(0, 0, 1);
  dfa.set_next(1, 1, 0);
  dfa.set_counts({.ends = {0, 3e6, 0, 0}, .uses = {1e6, 0, 0, 1e6}});
  const std::vector<double> logs = log_probabilities(dfa, sample_of("abc", {"", "abab", "b", "c"}));
  EXPECT_NEAR(logs[0], std::log(0.75), 1e-5);
  EXPECT_NEAR(logs[1], std::log(0.25 * 0.25 * 0.75), 1e-5);
  for (const double never_seen : {logs[2], logs[3]})
    EXPECT_TRUE(std::isfinite(never_seen) && never_seen < -10);
}

TEST(Scores, TheBestOddsAreThoseOfTheAnswer) {
  Random random(1, "odds");
  for (const std::size_t count : {2, 3, 5}) {
    const Sample sample =
        labelled_at_random(random_dfa(numbers(3), 6, random, classes(count)), 40, 5, random);
    Dfa dfa = with_gaps(random_dfa(numbers(3), 9, random, classes(count)), random);
    label_states_by_vote(dfa, sample, nth_label(0));
    for (const bool counted : {false, true}) {
      if (counted) dfa.set_counts({count_strings(dfa, sample).ends});
      const std::vector<double> odds = log_odds(dfa, sample);
      const std::vector<Label> answers = dfa.classify(sample);
      for (std::size_t row = 0; row < sample.size(); ++row) {
        const auto own =
            std::span(odds).subspan(row * (count == 2 ? 1 : count), count == 2 ? 1 : count);
        ASSERT_EQ(answers[row], count == 2
                                    ? label_of(own[0] > 0)
                                    : nth_label(std::ranges::max_element(own) - own.begin()));
      }
    }
  }
}

}  // namespace
}  // namespace nerode::testing
