#include <gtest/gtest.h>

#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/score.hpp"
#include "nerode/learn/auto.hpp"
#include "nerode/merge/edsm.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

/// Each label is drawn anew with that chance.
Sample with_slips(const Sample& sample, double chance, Random& random) {
  std::vector<Label> labels = sample.labels();
  for (Label& label : labels) {
    if (random.uniform() < chance) label = nth_label(random.below(sample.labelling().size()));
  }
  return {sample.alphabet(), sample.strings(), labels, {}, sample.labelling()};
}

double accuracy(const Dfa& dfa, const Sample& test) {
  return score(test, dfa.outputs(test, test.traces())).strings.share();
}

TEST(Auto, FindsTheTargetAndKnowsItsAccuracy) {
  Random random(1, "auto");
  for (const std::size_t count : {2, 3}) {
    for (const double slips : {0.0, 0.2}) {
      const Dfa target = random_dfa(letters("ab"), 8, random, classes(count));
      const auto draw = [&] {
        return with_slips(labelled_at_random(target, 2000, 16, random), slips, random);
      };
      const Choice choice = choose_automaton(draw(), {.effort = 0.5});
      EXPECT_TRUE(equivalent(choice.learned.dfa, target)) << count << ' ' << slips;
      EXPECT_NEAR(*choice.estimated_accuracy, accuracy(choice.learned.dfa, draw()), 0.03);
      EXPECT_FALSE(choice.found_nothing);
    }
  }
}

TEST(Auto, GrowsAnAutomatonForLongStrings) {
  Dfa target(numbers(8), 4);  // Holds 0 1 2.
  for (State state = 0; state < 4; ++state) {
    for (Symbol symbol = 0; symbol < 8; ++symbol)
      target.set_next(state, symbol,
                      state == 3        ? 3
                      : symbol == state ? state + 1
                      : symbol == 0     ? 1
                                        : 0);
  }
  target.set_accepting(3, true);
  Random random(1, "long strings");
  const Choice choice = choose_automaton(
      target.labelled({numbers(8), random_strings(1500, 8, 40, 60, random)}), {.effort = 1});
  EXPECT_TRUE(equivalent(choice.learned.dfa, target));
}

TEST(Auto, FindsNothingInRandomLabelsWhichEdsmMemorises) {
  Random random(1, "nothing");
  const Sample strings(letters("ab"), random_strings(300, 2, 18, 22, random));
  const Dfa target = random_dfa(letters("ab"), 3, random);
  const Sample sample = with_slips(target.labelled(strings), 1, random);
  const Choice choice = choose_automaton(sample, {.effort = 0.3});
  EXPECT_TRUE(choice.found_nothing);
  EXPECT_LT(choice.learned.dfa.states(), 10U);
  EXPECT_TRUE(only_memorises(edsm(sample).dfa, sample));

  Dfa large(letters("ab"), 12);  // Counts a's, less b's.
  for (State state = 0; state < 12; ++state) {
    large.set_next(state, 0, (state + 1) % 12);
    large.set_next(state, 1, (state + 11) % 12);
    large.set_accepting(state, state < 6);
  }
  EXPECT_FALSE(only_memorises(large, large.labelled(strings)));
}

TEST(Auto, GivesTheSameOnAnyThreadsAndKeepsToItsCap) {
  Random random(1, "threads");
  for (const double slips : {0.0, 0.3}) {
    const Sample sample = with_slips(
        labelled_at_random(random_dfa(letters("ab"), 30, random), 400, 14, random), slips, random);
    const Choice alone = choose_automaton(sample, {.effort = 0.2});
    const Choice shared = choose_automaton(sample, {.effort = 0.2}, {.threads = 3});
    EXPECT_EQ(shared.learned.dfa, alone.learned.dfa);
    EXPECT_EQ(shared.estimated_accuracy, alone.estimated_accuracy);
    EXPECT_LE(choose_automaton(sample, {.max_states = 4, .effort = 0.1}).learned.dfa.states(), 4U);
  }
}

TEST(Auto, GoesOnFromAStartThatItWouldNotFind) {
  Random random(1, "start");
  const Dfa target = minimise(random_dfa(letters("ab"), 40, random));
  const Sample sample = with_slips(
      target.labelled({letters("ab"), random_strings(2000, 2, 30, 40, random)}), 0.2, random);
  EXPECT_FALSE(equivalent(choose_automaton(sample, {.effort = 0.1}).learned.dfa, target));
  EXPECT_TRUE(
      equivalent(choose_automaton(sample, {.effort = 0.1, .start = target}).learned.dfa, target));
}

TEST(Auto, SpendsOnlyWhatAnEarlierRunLeft) {
  Random random(1, "left");
  const Sample strings(letters("ab"), random_strings(300, 2, 18, 22, random));
  const Sample sample =
      with_slips(random_dfa(letters("ab"), 3, random).labelled(strings), 1, random);
  double counted = 0;
  choose_automaton(sample, {.effort = 100, .spent = 99},
                   {.count_effort = [&](double effort) { counted += effort; }});
  EXPECT_NEAR(counted, 0.8, 0.4);
}

TEST(Auto, EstimatesTracesOnThoseThatItHeldOut) {
  Random random(1, "traces");
  const Dfa target = random_dfa(letters("abc"), 12, random, classes(2, Traces::mealy));
  for (const std::size_t count : {12, 300}) {
    const Choice choice = choose_automaton(labelled_at_random(target, count, 12, random));
    EXPECT_NEAR(*choice.estimated_accuracy,
                accuracy(choice.learned.dfa, labelled_at_random(target, 1000, 12, random)),
                count == 12 ? 0.3 : 0.02);
  }
}

}  // namespace
}  // namespace nerode::testing
