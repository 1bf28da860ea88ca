// Several classes and traces, through every merging learner that takes them.

#include <gtest/gtest.h>

#include <numeric>

#include "merge/greedy/target_prior.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/score.hpp"
#include "nerode/merge/beam.hpp"
#include "nerode/merge/edsm.hpp"
#include "nerode/merge/exact.hpp"
#include "nerode/merge/rpni.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

Learned beam_of_four(const Sample& sample, const Context& context) {
  return beam(sample, {4}, context);
}
constexpr std::array kMachineLearners = {rpni, rpni_apta, edsm, exact, beam_of_four};

bool fits(const Dfa& dfa, const Sample& sample) {
  return dfa.outputs(sample, sample.traces()) == sample.outputs();
}

TEST(MachineLearners, FitAnySampleWithAMinimalMachine) {
  Random random(1, "fit machines");
  for (std::size_t round = 0; round < 45; ++round) {
    const Dfa target = random_dfa(numbers(1 + round % 4), 4, random,
                                  classes(1 + round % 5, kEveryKindOfLabel[round % 3]));
    const Sample sample = labelled_at_random(target, 12, 5, random);
    for (const auto learner : kMachineLearners) {
      const Dfa learned = learner(sample, {}).dfa;
      ASSERT_TRUE(fits(learned, sample)) << round;
      ASSERT_EQ(learned, minimise(learned)) << round;
    }
  }
}

TEST(MachineLearners, FindTheTargetInADenseSample) {
  Random random(1, "find machines");
  for (const Traces traces : kEveryKindOfLabel) {
    const Dfa target = random_dfa(letters("ab"), 6, random, classes(4, traces));
    const Sample sample = target.labelled({target.alphabet(), all_strings(2, 11)});
    for (const auto learner : kMachineLearners)
      EXPECT_TRUE(equivalent(learner(sample, {}).dfa, target));
  }
}

TEST(MachineLearners, FitTheSampleWhenStopped) {
  Random random(1, "stopped machines");
  for (const Traces traces : kEveryKindOfLabel) {
    const Sample sample = labelled_at_random(
        random_dfa(letters("abc"), 200, random, classes(3, traces)), 300, 8, random);
    for (const auto learner : kMachineLearners) {
      for (const int patience : {0, 3}) {
        int polls = 0;
        EXPECT_TRUE(fits(
            learner(sample, {.stop_requested = [&] { return polls++ >= patience; }}).dfa, sample));
      }
    }
  }
}

/// Tries every table of that many states. Its labels follow from the sample, if any fit.
bool some_machine_fits(const Sample& sample, std::size_t states) {
  std::size_t tables = 1;
  for (std::size_t cell = 0; cell < 2 * states; ++cell) tables *= states;
  for (std::size_t table = 0; table < tables; ++table) {
    Dfa dfa(sample.alphabet(), states, sample.labelling());
    for (std::size_t cell = 0, digits = table; cell < 2 * states; ++cell, digits /= states)
      dfa.set_next(cell / 2, cell % 2, digits % states);
    for (std::size_t row = 0; row < sample.size(); ++row) {
      const Label* output = sample.outputs(row).data();
      State state = 0;
      for (const Symbol symbol : sample[row]) {
        if (sample.traces() == Traces::moore) dfa.set_label(state, *output++);
        if (dfa.is_mealy()) dfa.set_output(state, symbol, *output++);
        state = dfa.next(state, symbol);
      }
      if (!dfa.is_mealy()) dfa.set_label(state, *output);
    }
    if (fits(dfa, sample)) return true;
  }
  return false;
}

TEST(MachineLearners, ExactAgreesWithTryingEveryMachine) {
  Random random(1, "exact machines");
  for (std::size_t round = 0; round < 45; ++round) {
    const Sample sample = labelled_at_random(
        random_dfa(letters("ab"), 4, random, classes(3, kEveryKindOfLabel[round % 3])), 8, 5,
        random);
    const Learned learned = exact(sample);
    ASSERT_TRUE(learned.minimal && fits(learned.dfa, sample));
    ASSERT_TRUE(learned.dfa.states() == 1 || !some_machine_fits(sample, learned.dfa.states() - 1))
        << round;
  }
}

TEST(MachineLearners, EdsmSolvesFourClassesOn32States) {
  Random random(1, "four classes");
  int solved = 0;
  for (int round = 0; round < 10; ++round) {
    Dfa target;
    while (target.states() != 32)
      target = minimise(random_dfa(letters("ab"), 40, random, classes(4)));
    const Sample all(target.alphabet(), all_strings(2, 13));
    std::vector<std::size_t> rows(all.size());
    std::ranges::iota(rows, 0);
    random.shuffle(rows);
    const Dfa learned = edsm(target.labelled(all.select(std::span(rows).first(1500)))).dfa;
    const Sample test = target.labelled(all.select(std::span(rows).last(1800)));
    solved += score(test, learned.classify(test)).strings.share() >= 0.99 ? 1 : 0;
  }
  RecordProperty("solved", solved);
  EXPECT_GE(solved, 8);
}

/// Many runs of a lock that opens on twelve b's in a row, and one that opens it.
Sample runs_of_a_lock(Random& random) {
  Dfa lock(letters("abcd"), 13, classes(2, Traces::mealy));
  for (State state = 0; state < 13; ++state) {
    for (Symbol symbol = 0; symbol < 4; ++symbol) {
      lock.set_next(state, symbol, symbol == 1 ? std::min<State>(state + 1, 12) : 0);
      lock.set_output(state, symbol, label_of(state == 12));
    }
  }
  Strings inputs = random_strings(60'000, 4, 10, 12, random);
  inputs.push_back(std::vector<Symbol>(14, 1));
  return lock.labelled({lock.alphabet(), inputs});
}

TEST(MachineLearners, NoRareTraceIsLostAmongMany) {
  Random random(1, "lock");
  const Sample sample = runs_of_a_lock(random);
  EXPECT_TRUE(fits(edsm(sample).dfa, sample));

  Strings inputs = sample.strings();
  std::vector<Label> outputs = sample.outputs();
  inputs.push_back(std::vector<Symbol>(13, 1));
  outputs.resize(outputs.size() + 13, Label::negative);
  try {
    rpni({sample.alphabet(), inputs, outputs, {}, sample.labelling()});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(),
                 "string 60001 and string 60002 contradict each other: after the same 13 inputs, "
                 "one has the output 'c1' and the other 'c0'");
  }
}

TEST(TargetPrior, AddsUpToOneAndFollowsLikeTransitions) {
  Random random(1, "target prior");
  merge::TargetPrior prior(3);
  std::uint32_t states = 1;
  const auto draw = [&](std::size_t bound) {
    return static_cast<std::uint32_t>(random.below(bound));
  };
  for (int round = 0; round < 60; ++round) {
    const merge::OpenTransition transition{draw(states), draw(3), nth_label(draw(3))};
    const auto chances = prior.chances(transition);
    ASSERT_NEAR(std::accumulate(chances.begin(), chances.end(), 0.0), 1, 1e-12);
    const std::uint32_t target = draw(states + 1);
    const double before = target < states ? chances[target] : 0;
    prior.add(transition, target);
    ASSERT_TRUE(before == 1 || prior.chances(transition)[target] > before);
    states += target == states ? 1 : 0;
  }
}

}  // namespace
}  // namespace nerode::testing
