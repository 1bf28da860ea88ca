#include <gtest/gtest.h>

#include "nerode/benchmark/abbadingo.hpp"
#include "nerode/core/error.hpp"

namespace nerode {
namespace {

TEST(Abbadingo, DrawsDistinctStringsLabelledByATargetOfAboutTheSize) {
  const AbbadingoProblem problem = abbadingo_problem(64, 1521, 1);
  EXPECT_NEAR(static_cast<double>(problem.target.states()), 64, 12);
  EXPECT_EQ(problem.target.classify(problem.train), problem.train.labels());
  EXPECT_EQ(problem.target.classify(problem.test), problem.test.labels());
  Strings all = problem.train.strings();
  for (std::size_t i = 0; i < problem.test.size(); ++i) all.push_back(problem.test[i]);
  EXPECT_EQ(distinct_strings(all, 0, all.size()).strings.size(), 1521 + 1800);
  EXPECT_EQ(all.max_length(), 15);
}

TEST(Abbadingo, DependsOnSeedAndIndexAlone) {
  const auto fingerprint = [](std::uint64_t seed, std::uint64_t index) {
    return abbadingo_problem(16, 100, seed, index).train.fingerprint();
  };
  EXPECT_EQ(fingerprint(1, 0), fingerprint(1, 0));
  EXPECT_NE(fingerprint(1, 0), fingerprint(1, 1));
  EXPECT_NE(fingerprint(1, 0), fingerprint(2, 0));
}

TEST(Abbadingo, LeavesAStringToTest) {
  EXPECT_EQ(abbadingo_problem(4, 254, 1).test.size(), 1);
  EXPECT_THROW(abbadingo_problem(4, 255, 1), InputError);
  EXPECT_THROW(abbadingo_problem(3, 10, 1), InputError);
}

}  // namespace
}  // namespace nerode
