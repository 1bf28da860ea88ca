#include <gtest/gtest.h>

#include <map>

#include "nerode/core/classes.hpp"
#include "nerode/core/error.hpp"
#include "nerode/core/option.hpp"
#include "nerode/core/score.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

std::vector<Label> labels_of(std::initializer_list<int> numbers) {
  std::vector<Label> labels;
  for (const int number : numbers) labels.push_back(static_cast<Label>(number));
  return labels;
}

TEST(Labelling, MatchesByNameAndPlainClassesByNumber) {
  const Labelling pets({"cat", "dog", "eel"});
  EXPECT_EQ(pets.places_in(Labelling({"eel", "cat"})), labels_of({1, -1, 0}));
  EXPECT_EQ(Labelling({"0", "1"}), Labelling());
  EXPECT_EQ(Labelling({"ham", "spam"}).places_in({}), labels_of({0, 1}));
  EXPECT_EQ(Labelling({"0", "1"}, Traces::mealy).places_in(Labelling({"x", "y"}, Traces::mealy)),
            labels_of({-1, -1}));
  EXPECT_THROW(Labelling({"cat", "cat"}), InputError);
  EXPECT_THROW(Labelling(numbers(kMaxClasses + 1).texts()), InputError);
}

TEST(Sample, KeepsOutputsAndWeightsWithTheirStrings) {
  const Sample bare = sample_of("ab", {"ab", "", "b"});
  const Labelling moore({"x", "y", "z"}, Traces::moore);
  Sample traces(bare.alphabet(), bare.strings(), labels_of({0, 1, 2, 0, 0, 1}), {}, moore);
  traces.weigh({1, 2, 3});
  EXPECT_EQ(traces.labels(), labels_of({2, 0, 1}));
  const Sample chosen = traces.select(std::vector<std::size_t>{2, 0}).over(letters("abc"));
  EXPECT_EQ(chosen.outputs(), labels_of({0, 1, 0, 1, 2}));
  EXPECT_EQ(chosen.weight(0), 3);
  EXPECT_THROW(traces.weigh({1, -1, 1}), InputError);
  EXPECT_THROW(Sample(bare.alphabet(), bare.strings(), labels_of({0, 1, 2}), {}, moore),
               InputError);
  EXPECT_THROW(Sample(bare.alphabet(), bare.strings(), labels_of({0, 1, 2})), InputError);
}

TEST(Vote, AgreesWithCountingEachString) {
  Random random(1, "vote");
  for (int round = 0; round < 50; ++round) {
    std::vector<Label> labels(40);
    std::vector<double> weights(40);
    for (Label& label : labels) label = nth_label(random.below(5) - 1);
    for (double& weight : weights) weight = static_cast<double>(random.below(3));
    Sample sample(letters("ab"), random_strings(40, 2, 0, 2, random), labels, {},
                  Labelling(numbers(4).texts()));
    sample.weigh(weights);
    const Vote vote = vote_on_labels(sample);
    for (std::size_t row = 0; row < sample.size(); ++row) {
      std::vector<double> sums(4);
      for (std::size_t other = 0; other < sample.size(); ++other) {
        if (labels[other] != Label::unknown && std::ranges::equal(sample[row], sample[other]))
          sums[number_of(labels[other])] += weights[other];
      }
      const auto most = std::ranges::max_element(sums);
      ASSERT_EQ(vote.winner_at(row), std::ranges::count(sums, *most) > 1
                                         ? Label::unknown
                                         : nth_label(most - sums.begin()));
    }
  }
}

TEST(Folds, ShareEachClassEvenly) {
  Random random(1, "folds");
  std::vector<Label> labels(103);
  for (Label& label : labels) label = nth_label(random.below(3));
  const std::vector<std::size_t> folds = stratified_folds(labels, 5);
  std::map<Label, std::array<int, 5>> counts;
  for (std::size_t row = 0; row < labels.size(); ++row) ++counts[labels[row]][folds[row]];
  for (const auto& of_class : counts)
    EXPECT_LE(std::ranges::max(of_class.second) - std::ranges::min(of_class.second), 1);
}

TEST(Score, CountsClassesAndWholeTraces) {
  const Sample bare = sample_of("ab", {"a", "b", "ab", "ba", ""});
  const Sample classes(bare.alphabet(), bare.strings(), labels_of({0, 0, 1, 2, -1}), {},
                       Labelling({"x", "y", "z"}));
  const Score of_classes = score(classes, labels_of({0, 2, 1, -1, 0}));
  EXPECT_EQ(of_classes.strings, (Tally{2, 4}));
  EXPECT_EQ(of_classes.confusion.count(nth_label(0), nth_label(2)), 1);
  EXPECT_EQ(of_classes.confusion.count(nth_label(2), Label::unknown), 1);
  EXPECT_DOUBLE_EQ(of_classes.confusion.balanced_accuracy(), (0.5 + 1 + 0) / 3);

  const Sample traces(bare.alphabet(), bare.strings(), labels_of({0, 1, 0, 1, 1, -1}), {},
                      Labelling({"x", "y"}, Traces::mealy));
  const Score of_traces = score(traces, labels_of({0, 1, 1, 1, 1, 0}));
  EXPECT_EQ(of_traces.strings, (Tally{3, 4}));
  EXPECT_EQ(of_traces.outputs, (Tally{4, 5}));
}

TEST(Options, AreSpelledByTheFrontEndAndOtherTextStays) {
  EXPECT_EQ(with_flags("pass ‹header no› or ‹keep-case›, not '›‹a›'"),
            "pass --header no or --keep-case, not '›‹a›'");
}

}  // namespace
}  // namespace nerode::testing
