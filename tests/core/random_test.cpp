#include "nerode/core/random.hpp"

#include <gtest/gtest.h>

namespace nerode::testing {

// Stored results depend on these two functions, so their published test vectors pin them.
TEST(Random, IsPhiloxAndXxh64) {
  EXPECT_EQ(random_block({0, 0}, {0, 0, 0, 0})[0], 0x16554d9eca36314cU);
  EXPECT_EQ(hash_text(""), 0xef46db3751d8e999U);
}

TEST(Random, DependsOnSeedPurposeAndIndex) {
  const auto first = Random(1, "a", 0).bits();
  EXPECT_EQ(first, Random(1, "a", 0).bits());
  EXPECT_NE(first, Random(2, "a", 0).bits());
  EXPECT_NE(first, Random(1, "b", 0).bits());
  EXPECT_NE(first, Random(1, "a", 1).bits());
}

TEST(Random, DrawsEvenly) {
  Random random(1, "evenly");
  std::array<int, 7> counts{};
  for (int draw = 0; draw < 70000; ++draw) ++counts.at(random.below(counts.size()));
  for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
}

}  // namespace nerode::testing
