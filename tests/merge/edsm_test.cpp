#include <gtest/gtest.h>

#include "merge/engine/fringe.hpp"
#include "merge/plain.hpp"
#include "nerode/merge/edsm.hpp"

namespace nerode::testing {
namespace {

using merge::Decision;

/// Scores every pair afresh on the plain partition. The fringe only supplies the states' ages.
Dfa edsm_by_full_table(const Sample& sample) {
  const merge::Tree tree(sample);
  merge::Fringe fringe(tree);
  PlainPartition partition(sample);
  std::map<merge::Node, int> prefix_of;
  std::vector<merge::Node> nodes{merge::kRoot};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    prefix_of[nodes[i]] = static_cast<int>(i);
    tree.for_each_transition(tree.cells(), nodes[i],
                             [&](Symbol, merge::Node child) { nodes.push_back(child); });
  }
  const auto merged = [&](PlainPartition& target, Decision pair) {
    return target.merge(prefix_of[fringe.reds()[pair.red]],
                        prefix_of[fringe.merger().target(fringe.blues()[pair.blue])]);
  };
  const auto choose = [&] {
    Decision best{};
    int fewest = partition.size() + 1;
    for (std::uint32_t blue = 0; blue < fringe.blues().size(); ++blue) {
      bool stuck = true;
      for (std::uint32_t red = 0; red < fringe.reds().size(); ++red) {
        PlainPartition trial = partition;
        if (!merged(trial, {blue, red})) continue;
        stuck = false;
        if (trial.labelled_blocks() < fewest) best = {blue, red};
        fewest = std::min(fewest, trial.labelled_blocks());
      }
      if (stuck) return Decision{blue, Decision::kPromote};
    }
    return best;
  };
  while (!fringe.blues().empty()) {
    const Decision decision = choose();
    if (decision.red != Decision::kPromote) merged(partition, decision);
    fringe.decide(decision);
  }
  return partition.dfa();
}

TEST(Edsm, AgreesWithScoringEveryPair) {
  Random random(1, "edsm");
  for (std::size_t round = 0; round < 60; ++round) {
    const Sample sample = random_problem(2 + round % 17, 1 + round % 4, 50, 7, random);
    ASSERT_EQ(edsm(sample).dfa, edsm_by_full_table(sample)) << round;
  }
}

TEST(Edsm, GivesTheSameAutomatonOnAnyThreads) {
  Random random(2, "edsm");
  const Sample sample = random_problem(60, 2, 9000, 30, random);
  EXPECT_EQ(edsm(sample, {.threads = 2}).dfa, edsm(sample).dfa);
}

}  // namespace
}  // namespace nerode::testing
