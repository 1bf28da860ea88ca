#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "merge/plain.hpp"
#include "nerode/merge/dufa.hpp"

namespace nerode::testing {
namespace {

constexpr int kAxes = 5;

std::vector<std::tuple<double, int, int>> ranked_pairs(const PlainPartition& partition,
                                                       const std::vector<float>& vectors) {
  std::map<int, std::array<double, kAxes + 1>> sums;
  for (int i = 0; i < partition.size(); ++i) {
    auto& sum = sums[partition.block(i)];
    for (int axis = 0; axis < kAxes; ++axis) sum[axis] += vectors[i * kAxes + axis];
    ++sum[kAxes];
  }
  std::vector<std::tuple<double, int, int>> pairs;
  for (const auto& [one, left] : sums) {
    for (const auto& [other, right] : sums) {
      double distance = 0;
      for (int axis = 0; axis < kAxes; ++axis) {
        distance += std::pow(left[axis] / left[kAxes] - right[axis] / right[kAxes], 2);
      }
      if (one < other) pairs.emplace_back(distance, one, other);
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

Dfa extract_by_pair_scan(const Sample& sample, const std::vector<float>& vectors,
                         std::size_t candidates) {
  PlainPartition partition(sample);
  for (bool merged = true; merged;) {
    auto pairs = ranked_pairs(partition, vectors);
    pairs.resize(std::min(pairs.size(), candidates));
    merged = std::ranges::any_of(pairs, [&](const auto& pair) {
      PlainPartition trial = partition;
      if (!trial.merge(std::get<1>(pair), std::get<2>(pair))) return false;
      partition = trial;
      return true;
    });
  }
  return partition.dfa();
}

TEST(Dufa, AgreesWithAScanOfAllPairs) {
  Random random(1, "dufa");
  for (std::size_t round = 0; round < 60; ++round) {
    const Sample sample = random_problem(3 + round % 5, 1 + round % 3, 40, 7, random);
    std::vector<float> vectors;
    const auto noise = [&](const PrefixTree& tree) {
      vectors.resize(tree.size() * kAxes);
      for (float& value : vectors) value = static_cast<float>(random.uniform());
      return vectors;
    };
    const std::size_t candidates = round % 2 == 0 ? 50 : 4;
    const Dfa extracted = extract_dufa(sample, noise, {candidates}).dfa;
    ASSERT_EQ(extracted, extract_by_pair_scan(sample, vectors, candidates)) << round;
  }
}

TEST(Dufa, RecoversATargetFromItsOwnStates) {
  Random random(2, "dufa");
  const Dfa target = minimise(random_dfa(numbers(3), 12, random));
  const Sample bare(target.alphabet(), random_strings(2000, 3, 0, 20, random));
  const Sample sample(bare.alphabet(), bare.strings(), target.classify(bare));
  const auto states_at = [&](const PrefixTree& tree) {
    std::vector<float> states(tree.size());
    for (std::size_t i = 1; i < tree.size(); ++i) {
      const auto parent = static_cast<State>(states[tree.parents[i]]);
      states[i] = static_cast<float>(target.next(parent, tree.symbols[i]));
    }
    return states;
  };
  EXPECT_EQ(extract_dufa(sample, states_at).dfa, target);
}

TEST(Dufa, RefusesBadVectors) {
  const Sample sample = sample_of("a", {"a"}, {Label::positive});
  for (const auto& bad : {std::vector<float>{0, 1, 2}, std::vector<float>{0, NAN}})
    EXPECT_THROW(extract_dufa(sample, [&](const PrefixTree&) { return bad; }), InputError);
}

}  // namespace
}  // namespace nerode::testing
