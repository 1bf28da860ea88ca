#include "nerode/learn/extract.hpp"

#include <gtest/gtest.h>

#include <set>

#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

TEST(Extract, FindsAnAutomatonOfAnyClassesExactly) {
  Random random(3, "extract");
  for (const std::size_t count : {2, 5}) {
    const Dfa target = minimise(random_dfa(letters("abc"), 9, random, classes(count)));
    const Extraction extraction = extract({.classifier = target});
    EXPECT_TRUE(equivalent(extraction.dfa, target));
    EXPECT_EQ(extraction.fidelity, 1);
    EXPECT_FALSE(extraction.difference);
    EXPECT_LT(extraction.queries, ExtractOptions().queries);
  }
}

TEST(Extract, OverlooksSlipsAndCountsThemOnFreshStrings) {
  const auto slips = [](Word word) { return hash_bytes(std::as_bytes(word)) % 20 == 0; };
  Extractor extractor(Sample(letters("ab"), {}),
                      {.queries = 5000, .lengths = {{6, 20}}, .effort = 1}, 1);
  std::set<std::vector<Symbol>> asked;
  while (true) {
    const Sample& questions = extractor.questions({});
    if (questions.size() == 0) break;
    std::vector<Label> labels;
    for (std::size_t row = 0; row < questions.size(); ++row) {
      const Word word = questions[row];
      ASSERT_TRUE(word.size() >= 6 && word.size() <= 20);
      ASSERT_TRUE(asked.emplace(std::from_range, word).second);
      labels.push_back(label_of((std::ranges::count(word, 1) % 3 == 0) != slips(word)));
    }
    extractor.answer(labels, {});
  }
  const Extraction extraction = extractor.result();
  EXPECT_EQ(extraction.dfa.states(), 3U);
  EXPECT_EQ(extraction.queries, asked.size());
  EXPECT_EQ(asked.size(), 5000U);
  EXPECT_NEAR(extraction.fidelity, 0.95, 0.03);
  EXPECT_TRUE(slips(extraction.difference.value()));
}

TEST(Extract, EndsWhenTheStringsRunOut) {
  Dfa even(letters("a"), 2);
  even.set_transitions(std::vector<State>{1, 0});
  even.set_accepting(0, true);
  const Extraction extraction = extract({.classifier = even});
  EXPECT_TRUE(equivalent(extraction.dfa, even));
  EXPECT_EQ(extraction.queries, 16U);
  EXPECT_EQ(extraction.fresh_strings, 0U);
}

}  // namespace
}  // namespace nerode::testing
