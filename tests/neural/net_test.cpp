#include <gtest/gtest.h>

#include <algorithm>

#include "nerode/neural/train.hpp"
#include "neural/plain_net.hpp"
#include "support/samples.hpp"
#include "support/targets.hpp"

namespace nerode {
namespace {

using testing::PlainNet;

constexpr Label kYes = Label::positive;
constexpr Label kNo = Label::negative;

/// Nets of every kind, with sizes that take each path: one quad, padded or not, two, and more.
std::vector<Net> assorted_nets(const Alphabet& alphabet, Random& random) {
  std::vector<Net> nets;
  for (const std::size_t hidden : {1, 3, 4, 7, 9}) {
    nets.push_back(random_net(alphabet, NetOrder::first, hidden, false, random));
    nets.push_back(random_net(alphabet, NetOrder::second, hidden, false, random));
    nets.push_back(random_net(alphabet, NetOrder::second, hidden, true, random));
  }
  return nets;
}

Net scaled(Net net, float factor) {
  for (auto* part : {&net.input, &net.recurrent, &net.output}) {
    for (float& weight : *part) weight *= factor;
  }
  return net;
}

Training trained(const Net& net, const Sample& sample, const TrainingOptions& options) {
  Training training{.sample = &sample, .net = net};
  train({&training, 1}, options);
  return training;
}

/// Labelled by whether they begin with the first symbol.
Sample easy_sample(std::size_t count, Random& random) {
  const Strings strings = testing::random_strings(count, 2, 0, 4, random);
  std::vector<Label> labels(count);
  for (std::size_t index = 0; index < count; ++index) {
    labels[index] = label_of(!strings[index].empty() && strings[index][0] == 0);
  }
  return {testing::letters("ab"), strings, labels};
}

TEST(Net, OneUpdateIsTheGradientByFiniteDifferences) {
  Random random(1, "differences");
  const Sample sample = testing::sample_of("abc", {"abcab"}, {kYes});
  for (const Net& small : assorted_nets(sample.alphabet(), random)) {
    const Net net = scaled(small, 3);
    const PlainNet after(trained(net, sample, {.rate = 1, .max_epochs = 1}).net);
    for (std::size_t index = 0; index < after.weights.size(); ++index) {
      const auto loss = [&](double nudge) {
        PlainNet nudged(net);
        nudged.weights[index] += nudge;
        return std::pow(1 - nudged.run(sample[0]).output, 2) / 2;
      };
      ASSERT_NEAR(PlainNet(net).weights[index] - after.weights[index],
                  (loss(1e-6) - loss(-1e-6)) / 2e-6, 1e-5)
          << net.hidden << " units, weight " << index;
    }
  }
}

TEST(Net, TrainsAsPlainRtrlDoesOnEveryTarget) {
  Random random(1, "rtrl");
  const Sample sample = testing::sample_of("abc", {"", "cab", "ab", "cc", "b", "acbba", "c"},
                                           {kNo, kNo, kYes, Label::unknown, kNo, kYes, kNo});
  const TrainingOptions options{.rate = 0.1, .momentum = 0.7, .max_epochs = 5};
  for (const Net& net : assorted_nets(sample.alphabet(), random)) {
    PlainNet plain(net);
    std::vector<double> update(plain.weights.size());
    for (std::size_t epoch = 0; epoch < options.max_epochs; ++epoch) {
      for (const std::size_t index : {2, 0, 5, 1, 4, 6}) {
        const PlainNet::Pass pass = plain.run(sample[index]);
        const double error = (sample.labels()[index] == kYes ? 1 : 0) - pass.output;
        for (std::size_t by = 0; by < update.size(); ++by) {
          update[by] =
              options.momentum * update[by] + options.rate * error * pass.output_gradient[by];
          plain.weights[by] += update[by];
        }
      }
    }
    testing::on_every_target([&] {
      const PlainNet ours(trained(net, sample, options).net);
      for (std::size_t by = 0; by < update.size(); ++by) {
        ASSERT_NEAR(ours.weights[by], plain.weights[by], 2e-5) << net.hidden << " units";
      }
    });
  }
}

TEST(Net, BitsDependNeitherOnCompanyNorOnTheTarget) {
  Random random(1, "company");
  const std::vector samples = {easy_sample(6, random), easy_sample(11, random),
                               easy_sample(3, random)};
  const TrainingOptions options{.rate = 0.2, .min_epochs = 20, .max_epochs = 120};
  std::vector<Training> all;
  std::vector<Training> alone;
  for (const NetOrder order : {NetOrder::first, NetOrder::second}) {
    for (std::size_t number = 0; number < 25; ++number) {
      const Sample& sample = samples[number < 19 ? 0 : 1 + number % 2];
      const std::size_t hidden = order == NetOrder::first ? 3 : 5;
      all.push_back({&sample, random_net(sample.alphabet(), order, hidden, false, random)});
      alone.push_back(trained(all.back().net, sample, options));
    }
  }
  EXPECT_NE(std::ranges::min(alone, {}, &Training::epochs).epochs,
            std::ranges::max(alone, {}, &Training::epochs).epochs);
  testing::on_every_target([&] {
    std::vector<Training> together = all;
    train(together, options);
    for (std::size_t index = 0; index < all.size(); ++index) {
      ASSERT_EQ(together[index].net, alone[index].net) << index;
      ASSERT_EQ(together[index].epochs, alone[index].epochs);
      ASSERT_EQ(together[index].converged, alone[index].converged);
    }
  });
}

TEST(Net, LearnsARepeatedStringOnceUnderItsCommonerLabelAndDropsATie) {
  Random random(1, "repeats");
  const Sample clean = testing::sample_of("ab", {"b", "a"}, {kNo, kYes});
  const Sample noisy = testing::sample_of("ab", {"a", "b", "a", "ab", "b", "a", "ab"},
                                          {kNo, kNo, kYes, kNo, kNo, kYes, kYes});
  const Net net = random_net(clean.alphabet(), NetOrder::first, 3, false, random);
  EXPECT_EQ(trained(net, noisy, {.max_epochs = 5}).net, trained(net, clean, {.max_epochs = 5}).net);
}

TEST(Net, StopsAtTheFirstEpochWithinTolerance) {
  Random random(2, "stopping");
  const Sample sample = easy_sample(10, random);
  const Net net = random_net(sample.alphabet(), NetOrder::first, 3, false, random);
  const auto worst_error = [&](const Training& training) {
    double worst = 0;
    for (std::size_t index = 0; index < sample.size(); ++index) {
      const double output = PlainNet(training.net).run(sample[index]).output;
      worst = std::max(worst, sample.labels()[index] == kYes ? 1 - output : output);
    }
    return worst;
  };
  const Training done = trained(net, sample, {.min_epochs = 1});
  const Training nearly = trained(net, sample, {.min_epochs = 1, .max_epochs = done.epochs - 1});
  EXPECT_TRUE(done.converged);
  EXPECT_LT(worst_error(done), 0.1);
  EXPECT_FALSE(nearly.converged);
  EXPECT_GT(worst_error(nearly), 0.1 - 1e-6);
  EXPECT_EQ(trained(net, sample, {.min_epochs = 5000}).epochs, 5000);
}

TEST(Net, IsCutShortByItsLimitOrTheContext) {
  Random random(1, "limits");
  const Sample sample = testing::sample_of("a", {"a", "aa"}, {kYes, kNo});
  const Net net = random_net(sample.alphabet(), NetOrder::first, 3, false, random);
  const TrainingOptions endless{.tolerance = 0, .max_epochs = 1'000'000'000};
  std::vector<Training> limited(3, {.sample = &sample, .net = net, .time_limit = 0.002});
  train(limited, endless);
  std::vector<Training> stopped(40, {.sample = &sample, .net = net});
  train(stopped, endless, {.stop_requested = [] { return true; }});
  EXPECT_TRUE(std::ranges::all_of(limited, &Training::cut_short));
  EXPECT_TRUE(std::ranges::all_of(stopped, &Training::cut_short));
  EXPECT_NE(limited[0].net, net);
}

TEST(Net, ClassifiesByTheTextsOfSymbolsAndRejectsNewOnes) {
  Random random(1, "classify");
  const Sample sample(testing::letters("abc"), testing::random_strings(150, 3, 0, 5, random));
  for (const Net& small : assorted_nets(testing::letters("bc"), random)) {
    const Net net = scaled(small, 4);
    std::vector<Label> expected;
    for (std::size_t index = 0; index < sample.size(); ++index) {
      std::vector<Symbol> word(sample[index].begin(), sample[index].end());
      const bool known = !std::ranges::contains(word, 0);
      for (Symbol& symbol : word) --symbol;
      expected.push_back(label_of(known && PlainNet(net).run(word).output > 0.5));
    }
    testing::on_every_target([&] { EXPECT_EQ(net.classify(sample), expected); });
  }
}

TEST(Net, ClassifiesAlikeOnSeveralThreads) {
  Random random(1, "threads");
  const Sample sample(testing::letters("ab"), testing::random_strings(5000, 2, 0, 9, random));
  const Net net = scaled(random_net(sample.alphabet(), NetOrder::second, 6, true, random), 4);
  EXPECT_EQ(net.classify(sample, {.threads = 3}), net.classify(sample));
}

TEST(Net, HiddenStatesAreAccurateAtEveryScale) {
  Random random(1, "states");
  const std::vector<std::uint32_t> parents = {0, 0, 0, 2};
  const std::vector<Symbol> symbols = {0, 0, 1, 0};
  const std::vector<std::vector<Symbol>> words = {{}, {0}, {1}, {1, 0}};
  for (const float scale : {0.01F, 1.0F, 5.0F, 1e3F, 1e20F}) {
    Net net = random_net(testing::letters("ab"), NetOrder::first, 10, false, random);
    for (float& weight : net.input) weight *= scale;
    const std::vector<float> states = hidden_states(net, parents, symbols);
    for (std::size_t place = 0; place < states.size(); ++place) {
      const double expected = PlainNet(net).run(words[place / 10]).units[place % 10];
      EXPECT_NEAR(states[place], expected, 1e-6 * (1 + std::abs(expected)));
    }
  }
}

TEST(Net, RefusesWeightsThatDoNotFit) {
  Random random(1, "checks");
  const Net net = random_net(testing::letters("ab"), NetOrder::first, 2, false, random);
  Net broken = net;
  broken.recurrent.pop_back();
  EXPECT_THROW(broken.check(), InputError);
  EXPECT_THROW(scaled(net, INFINITY).check(), InputError);
  EXPECT_THROW(random_net(testing::numbers(100), NetOrder::second, 1024, false, random),
               InputError);
}

}  // namespace
}  // namespace nerode
