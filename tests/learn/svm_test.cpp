#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numeric>
#include <thread>
#include <utility>

#include "nerode/kernel/gram.hpp"
#include "nerode/learn/svm.hpp"
#include "support/machines.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

/// Positive if the number of b's is a multiple of 3; `noise` of the labels are flipped.
Sample thirds(std::size_t count, std::uint64_t seed, double noise = 0) {
  Random random(seed, "thirds");
  Strings strings = distinct_strings(random_strings(count, 2, 0, 16, random), 0, count).strings;
  std::vector<Label> labels;
  for (std::size_t row = 0; row < strings.size(); ++row) {
    const bool member = std::ranges::count(strings[row], 1) % 3 == 0;
    labels.push_back(label_of(member != (random.uniform() < noise)));
  }
  return {letters("ab"), std::move(strings), std::move(labels)};
}

double share_right(const Svm& svm, const Sample& sample) {
  const std::vector<Label> labels = svm.classify(sample);
  return std::inner_product(labels.begin(), labels.end(), sample.labels().begin(), 0.0, std::plus(),
                            std::equal_to()) /
         static_cast<double>(sample.size());
}

/// The conditions that hold at the optimum of a C-SVM, and nowhere else.
void expect_optimal(const Svm& svm, const Sample& sample) {
  const std::vector<double> values = svm.decision_values(sample);
  std::map<std::vector<Symbol>, double> weights;
  for (std::size_t i = 0; i < svm.support.size(); ++i)
    weights[{std::from_range, svm.support[i]}] = svm.weights[i];
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const double sign = sample.labels()[row] == Label::positive ? 1 : -1;
    const double alpha = sign * weights[{std::from_range, sample[row]}];
    EXPECT_TRUE(alpha >= 0 && alpha <= svm.cost);
    EXPECT_TRUE(alpha > 0.999 * svm.cost || sign * values[row] > 0.99) << row;
    EXPECT_TRUE(alpha == 0 || sign * values[row] < 1.01) << row;
  }
  EXPECT_NEAR(std::accumulate(svm.weights.begin(), svm.weights.end(), 0.0), 0, 1e-6);
}

TEST(Svm, ValidationFindsSizesThatCanCount) {
  const SvmResult result = train_svm(thirds(400, 1), {.dfas = 512});
  EXPECT_GE(result.svm.kernel.states->last, 3U);
  EXPECT_GT(*result.validation_accuracy, 0.95);
  EXPECT_GT(share_right(result.svm, thirds(500, 2)), 0.95);
}

TEST(Svm, IsOptimalWithAnyKernel) {
  const Sample sample = thirds(150, 3, 0.1);
  expect_optimal(train_svm(sample, {.dfas = 256}).svm, sample);
  expect_optimal(train_svm(sample, {.dfas = 256, .select = false}).svm, sample);
  expect_optimal(train_svm(sample, {.universal = true, .dfas = 256}).svm, sample);
}

TEST(Svm, FeaturesReachTheOptimumWithoutAMatrix) {
  const Sample sample = thirds(9000, 4, 0.05);
  ASSERT_GT(sample.size(), 4000U);
  const SvmOptions options{
      .states = {{3, 3}}, .cost = 1, .dfas = 64, .prior = Prior::uniform, .select = false};
  expect_optimal(train_svm(sample, options).svm, sample);
}

TEST(Svm, AWeightScalesTheCost) {
  Sample sample = thirds(150, 5, 0.2);
  SvmOptions options{
      .states = {{2, 4}}, .cost = 12, .dfas = 64, .prior = Prior::uniform, .select = false};
  const std::vector<double> plain = train_svm(sample, options).svm.decision_values(sample);
  sample.weigh(std::vector(sample.size(), 4.0));
  options.cost = 3;
  EXPECT_EQ(train_svm(sample, options).svm.decision_values(sample), plain);
}

TEST(Svm, FindsARareMotifInLongStrings) {
  const auto sample_with = [](std::uint64_t seed) {
    Random random(seed, "motif");
    const std::vector<Symbol> motif = {2, 0, 3, 1, 1};
    const Strings plain = random_strings(600, 6, 60, 80, random);
    Strings strings;
    std::vector<Label> labels;
    for (std::size_t row = 0; row < plain.size(); ++row) {
      std::vector word(std::from_range, plain[row]);
      if (random.coin()) std::ranges::copy(motif, &word[random.below(50)]);
      strings.push_back(word);
      labels.push_back(label_of(std::ranges::contains_subrange(word, motif)));
    }
    return Sample(letters("abcdef"), std::move(strings), std::move(labels));
  };
  const Svm svm = train_svm(sample_with(1)).svm;
  EXPECT_EQ(svm.kernel.prior, Prior::motif);
  EXPECT_GT(share_right(svm, sample_with(2)), 0.85);
  EXPECT_LT(share_right(train_svm(sample_with(1), {.dfas = 128, .prior = Prior::uniform}).svm,
                        sample_with(2)),
            0.7);
}

TEST(Svm, RepeatsDoNotLeakIntoValidation) {
  const Sample noise = thirds(120, 7, 0.5);
  std::vector<std::size_t> rows;
  while (rows.size() < noise.size() * 6)
    rows.push_back(noise.size() - 1 - rows.size() % noise.size());
  const SvmResult repeated = train_svm(noise.select(rows), {.dfas = 128});
  EXPECT_LT(*repeated.validation_accuracy, 0.7);
  EXPECT_EQ(repeated.svm.weights, train_svm(noise, {.dfas = 128}).svm.weights);
}

TEST(Svm, ValuesAreKernelSumsForAnySymbols) {
  Random random(8, "queries");
  const Sample queries(letters("0ab"), random_strings(2500, 3, 0, 20, random));
  for (const std::size_t count : {20, 300}) {
    Svm svm{.kernel = {.states = {{2, 5}}, .dfas = 70},
            .seed = 9,
            .support = thirds(count, 9),
            .biases = {0.5}};
    while (svm.weights.size() < svm.support.size()) svm.weights.push_back(random.uniform() - 0.4);
    std::vector<double> matrix(queries.size() * svm.support.size());
    gram(queries, svm.support, svm.kernel, matrix, {.seed = 9});
    const std::vector<double> values = svm.decision_values(queries, {.threads = 2});
    for (std::size_t row = 0; row < queries.size(); ++row) {
      ASSERT_NEAR(values[row],
                  std::inner_product(svm.weights.begin(), svm.weights.end(),
                                     &matrix[row * svm.weights.size()], 0.5),
                  1e-9);
    }
  }
}

TEST(Svm, DoesNotDependOnThreads) {
  const Sample sample = thirds(300, 10, 0.05);
  Svm beside;
  std::jthread other([&] { beside = train_svm(sample, {.dfas = 128}, {.threads = 2}).svm; });
  const Svm alone = train_svm(sample, {.dfas = 128}).svm;
  other.join();
  EXPECT_EQ(alone.weights, beside.weights);
  EXPECT_EQ(alone.biases, beside.biases);
}

TEST(Svm, AStopLeavesAModel) {
  const Sample sample = thirds(200, 11, 0.05);
  for (const bool select : {false, true}) {
    const SvmOptions options{.dfas = 128, .select = select};
    std::size_t polls = 0;
    train_svm(sample, options, {.stop_requested = [&] { return ++polls == 0; }});
    for (const std::size_t allowed : {polls * 2 / 3, polls - 1}) {
      std::size_t own = 0;
      const SvmResult result =
          train_svm(sample, options, {.stop_requested = [&] { return ++own > allowed; }});
      EXPECT_TRUE(result.cut_short);
      EXPECT_GT(share_right(result.svm, sample), 0.6);
    }
  }
}

TEST(Svm, TinyAndOneSidedSamples) {
  using enum Label;
  const Sample pair = sample_of("ab", {"", "a"}, {positive, negative});
  EXPECT_EQ(train_svm(pair).svm.classify(pair), pair.labels());
  const Sample voted =
      sample_of("ab", {"a", "a", "a", "b"}, {positive, negative, positive, unknown});
  EXPECT_EQ(train_svm(voted).svm.classify(pair), std::vector(2, positive));
  EXPECT_THROW(train_svm(pair, {}, {.stop_requested = [] { return true; }}), Interrupted);
}

TEST(Svm, EachPlaneIsThatOfOneClassAgainstTheRest) {
  Random random(1, "planes");
  const Dfa target = random_dfa(testing::letters("ab"), 6, random, testing::classes(3));
  const Sample sample = target.labelled({target.alphabet(), all_strings(2, 7)});
  SvmOptions options{
      .states = {{2, 4}}, .cost = 10, .dfas = 128, .prior = Prior::uniform, .select = false};

  const std::vector<double> values = train_svm(sample, options).svm.decision_values(sample);
  for (std::size_t plane = 0; plane < 3; ++plane) {
    std::vector<Label> labels;
    for (const Label label : sample.labels()) labels.push_back(label_of(label == nth_label(plane)));
    const std::vector<double> alone =
        train_svm({sample.alphabet(), sample.strings(), labels}, options)
            .svm.decision_values(sample);
    for (std::size_t row = 0; row < sample.size(); ++row)
      ASSERT_NEAR(values[3 * row + plane], alone[row], 0.02);
  }
}

}  // namespace
}  // namespace nerode::testing
