#include <gtest/gtest.h>

#include "merge/plain.hpp"
#include "nerode/merge/beam.hpp"
#include "nerode/merge/dufa.hpp"
#include "nerode/merge/edsm.hpp"
#include "nerode/merge/exact.hpp"
#include "nerode/merge/rpni.hpp"

namespace nerode::testing {
namespace {

struct Learner {
  const char* name;
  Learned (*learn)(const Sample&, const Context&);
};

Learned dufa_from_noise(const Sample& sample, const Context& context) {
  Random random(1, "noise");
  const auto noise = [&](const PrefixTree& tree) {
    std::vector<float> vectors(2 * tree.size());
    for (float& value : vectors) value = static_cast<float>(random.uniform());
    return vectors;
  };
  return extract_dufa(sample, noise, {}, context);
}

Learned narrow_beam(const Sample& sample, const Context& context) {
  return beam(sample, {4}, context);
}

class EveryLearner : public ::testing::TestWithParam<Learner> {
 protected:
  static Learned learn_and_check(const Sample& sample, const Context& context = {}) {
    Learned learned = GetParam().learn(sample, context);
    EXPECT_EQ(learned.dfa.classify(sample), sample.labels());
    EXPECT_EQ(learned.dfa, minimise(learned.dfa));
    return learned;
  }
};

TEST_P(EveryLearner, FitsSamplesOverAnyAlphabet) {
  Random random(1, "contract");
  for (const std::size_t symbols : {1, 2, 3, 5, 64, 300}) {
    EXPECT_FALSE(learn_and_check(random_problem(3, symbols, 20, 5, random)).timed_out);
  }
}

TEST_P(EveryLearner, FitsTheSampleWheneverItIsStopped) {
  Random random(2, "contract");
  const Sample sample = random_problem(100, 3, 400, 10, random);
  for (const int patience : {0, 1, 3}) {
    int polls = 0;
    const Context context{.stop_requested = [&] { return polls++ >= patience; }};
    EXPECT_TRUE(learn_and_check(sample, context).timed_out);
  }
}

TEST_P(EveryLearner, TakesNoStringsOrOneClass) {
  EXPECT_EQ(learn_and_check(Sample()).dfa.states(), 1);
  EXPECT_EQ(learn_and_check(sample_of("", {""}, {Label::positive})).dfa.states(), 1);
  EXPECT_EQ(learn_and_check(sample_of("ab", {"ab"}, {Label::negative})).dfa.states(), 1);
}

TEST_P(EveryLearner, TakesVeryLongStrings) {
  const std::string run(100'000, 'a');
  learn_and_check(sample_of("ab", {run, run + "b"}, {Label::positive, Label::negative}));
}

TEST_P(EveryLearner, IgnoresUnlabelledStrings) {
  const Sample with = sample_of("ab", {"a", "bbab", "b", "a"},
                                {Label::positive, Label::unknown, Label::negative, Label::unknown});
  const Sample without = sample_of("ab", {"a", "b"}, {Label::positive, Label::negative});
  EXPECT_EQ(GetParam().learn(with, {}).dfa, learn_and_check(without).dfa);
}

TEST_P(EveryLearner, NamesBothLinesOfAContradiction) {
  const Sample sample =
      sample_of("ab", {"ab", "ab", "b", "ab"},
                {Label::unknown, Label::positive, Label::positive, Label::negative});
  try {
    GetParam().learn(sample, {});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("string 2 and string 4"));
    EXPECT_NE(std::string_view(error.what()).find("‹majority-vote›"), std::string_view::npos);
  }
}

INSTANTIATE_TEST_SUITE_P(Merge, EveryLearner,
                         ::testing::Values(Learner{"rpni", rpni}, Learner{"rpni_apta", rpni_apta},
                                           Learner{"edsm", edsm}, Learner{"exact", exact},
                                           Learner{"exact_trim", exact_trim},
                                           Learner{"exact_walk", exact_walk},
                                           Learner{"beam", narrow_beam},
                                           Learner{"dufa", dufa_from_noise}),
                         [](const auto& learner) { return learner.param.name; });

}  // namespace
}  // namespace nerode::testing
