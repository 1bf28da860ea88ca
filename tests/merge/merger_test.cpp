#include "merge/engine/merger.hpp"

#include <gtest/gtest.h>

namespace nerode::merge {
namespace {

TEST(Merger, GivesUpOnlyAHugeFoldAfterAStop) {
  Strings strings;
  strings.push_back(std::vector<Symbol>(9'000'000));
  const Sample sample(Alphabet({"a"}), std::move(strings), {Label::positive});
  bool stop = false;
  const Tree tree(sample, {.stop_requested = [&] { return stop; }});
  const Edge first{kRoot, 0};
  Merger merger(tree);
  EXPECT_NE(Merger(tree).try_merge(first, kRoot), kConflict);

  stop = true;
  EXPECT_EQ(merger.try_merge(first, kRoot), kConflict);
  EXPECT_TRUE(std::ranges::equal(merger.cells(), tree.cells()));
  EXPECT_NE(merger.merge(first, kRoot), kConflict);
  EXPECT_EQ(merger.nodes().label(kRoot), Label::positive);
}

}  // namespace
}  // namespace nerode::merge
