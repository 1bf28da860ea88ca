#include <gtest/gtest.h>

#include "merge/plain.hpp"
#include "nerode/merge/rpni.hpp"

namespace nerode::testing {
namespace {

Dfa textbook_rpni(const Sample& sample) {
  PlainPartition partition(sample, true);
  for (int later = 1; later < partition.size(); ++later) {
    for (int earlier = 0; earlier < later && partition.block(later) == later; ++earlier) {
      if (partition.block(earlier) != earlier) continue;
      PlainPartition trial = partition;
      trial.merge(earlier, later);
      if (trial.dfa().classify(sample) == sample.labels()) partition = trial;
    }
  }
  return partition.dfa();
}

Dfa plain_rpni_apta(const Sample& sample) {
  PlainPartition partition(sample);
  std::vector<int> reds{0};
  const auto first_blue = [&] {
    for (const int red : reds) {
      for (std::size_t symbol = 0; symbol < sample.alphabet().size(); ++symbol) {
        const int next = partition.next(red, symbol);
        const auto is_next = [&](int other) { return partition.block(other) == next; };
        if (next != PlainPartition::kNone && std::ranges::none_of(reds, is_next)) return next;
      }
    }
    return PlainPartition::kNone;
  };
  for (int blue = first_blue(); blue != PlainPartition::kNone; blue = first_blue()) {
    const auto red = std::ranges::find_if(
        reds, [&](int candidate) { return PlainPartition(partition).merge(candidate, blue); });
    if (red == reds.end()) {
      reds.push_back(blue);
    } else {
      partition.merge(*red, blue);
    }
  }
  return partition.dfa();
}

TEST(Rpni, AgreesWithTheTextbookAlgorithm) {
  Random random(1, "rpni");
  for (std::size_t round = 0; round < 150; ++round) {
    const Sample sample = random_problem(2 + round % 7, 1 + round % 5, 25, 7, random);
    ASSERT_EQ(rpni(sample).dfa, textbook_rpni(sample)) << round;
  }
}

TEST(RpniApta, AgreesWithItsPlainTwin) {
  Random random(1, "rpni-apta");
  for (std::size_t round = 0; round < 150; ++round) {
    const Sample sample = random_problem(2 + round % 17, 1 + round % 5, 60, 8, random);
    ASSERT_EQ(rpni_apta(sample).dfa, plain_rpni_apta(sample)) << round;
  }
}

}  // namespace
}  // namespace nerode::testing
