#include <gtest/gtest.h>

#include <map>

#include "grow/class_share.hpp"
#include "grow/scorer.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/grow/grow.hpp"
#include "simd/redirections.hpp"
#include "support/machines.hpp"
#include "support/targets.hpp"

namespace nerode::testing {
namespace {

using grow::Explains;
using grow::Table;

/// Symbols from the `distinct`-th on act as the one before.
Table random_table(std::size_t states, std::size_t symbols, std::size_t distinct, Random& random) {
  Table table{symbols, {}};
  for (std::size_t cell = 0; cell < states * symbols; ++cell) {
    table.next.push_back(cell % symbols < distinct ? random.below(states) : table.next.back());
  }
  return table;
}

std::size_t end_of(const Table& table, Word word, std::size_t state = 0) {
  for (const Symbol symbol : word) state = table.row(state)[symbol];
  return state;
}

TEST(Scorer, CountsAndLabelsAgreeWithPlainRuns) {
  on_every_target([] {
    Random random(1, "scorer");
    for (const std::size_t symbols : {2, 17, 100, 200}) {
      const Sample sample =
          labelled_at_random(random_dfa(numbers(symbols), 4, random, classes(3)), 300, 9, random);
      const grow::Scorer scorer(sample);
      for (const std::size_t states : {1, 9, 40, 110}) {
        std::size_t work = 0;
        const grow::Candidate scored =
            scorer.scored(random_table(states, symbols, 3, random), Explains::labels, work);
        std::vector<std::uint32_t> counts(3 * scored.table.states());
        double expected = -description_length(grow::SymbolClasses(scored.table));
        for (std::size_t row = 0; row < sample.size(); ++row) {
          std::uint32_t* const own = &counts[3 * end_of(scored.table, sample[row])];
          const double seen = own[0] + own[1] + own[2];
          expected += std::log((own[number_of(sample.labels()[row])]++ + 0.2) / (seen + 0.6));
        }
        ASSERT_EQ(scored.counts, counts);
        ASSERT_NEAR(scored.score, expected, 1e-6);
      }
    }
  });
}

TEST(Scorer, TheOddsOfTheStringsAgreeWithListingThem) {
  // Ends in a: half of all strings of a length. Each string is then twice as likely within its
  // class, which counts a tenth.
  const Table table{2, {1, 0, 1, 0}};
  const Sample sample = sample_of(
      "ab", {"aa", "ba", "ab", "bba", "b"},
      {Label::positive, Label::positive, Label::negative, Label::positive, Label::negative});
  const grow::Scorer scorer(sample);
  std::size_t work = 0;
  const double description = description_length(grow::SymbolClasses(table));
  const double labels = scorer.scored(table, Explains::labels, work).score + description;
  EXPECT_NEAR(scorer.scored(table, Explains::strings, work).score + description,
              grow::kWeightOfLabels * labels + 0.1 * 5 * std::log(2), 1e-9);
}

TEST(ClassShare, AgreesWithListingAllStrings) {
  Random random(1, "class share");
  constexpr std::size_t kLength = 5;
  const Table table = random_table(6, 3, 3, random);
  const std::vector<double> inside{0, 1, 1, 0, 1, 0};
  const Strings strings = all_strings(3, kLength);
  double share = 0;
  std::vector<double> changes(6);  // Of one use at a time of the first transition.
  for (std::size_t row = 0; row < strings.size(); ++row) {
    const Word word = strings[row];
    if (word.size() != kLength) continue;
    const double now = inside[end_of(table, word)];
    share += now / 243;
    for (std::size_t place = 0; place < kLength; ++place) {
      if (word[place] != 0 || end_of(table, word.first(place)) != 0) continue;
      for (std::size_t target = 0; target < 6; ++target)
        changes[target] += (inside[end_of(table, word.subspan(place + 1), target)] - now) / 243;
    }
  }
  const grow::ClassShare found(table, inside, kLength);
  EXPECT_NEAR(found.share(), share, 1e-12);
  for (std::size_t target = 0; target < 6; ++target)
    EXPECT_NEAR(found.change(0, table.next[0], target), changes[target], 1e-12);
}

TEST(Uniformity, HoldsWithinClassesAndNotForRuns) {
  Random random(1, "uniformity");
  const Dfa target = random_dfa(numbers(4), 5, random);
  EXPECT_TRUE(
      grow::may_be_uniform(target.labelled({numbers(4), random_strings(500, 4, 10, 20, random)})));
  EXPECT_FALSE(
      grow::may_be_uniform(target.labelled({numbers(4), random_strings(500, 2, 10, 20, random)})));
}

void check_redirections(std::size_t states, std::size_t width, Random& random) {
  const Table table = random_table(states, 3, 3, random);
  std::vector<simd::StateBytes> columns(3);
  std::vector<std::int32_t> sums(table.next.size() * 2 * width);
  simd::Redirections priced{width, columns, {}, sums};
  for (std::size_t state = 0; state < states; ++state) {
    priced.values[state] = random.below(128);
    for (std::size_t symbol = 0; symbol < 3; ++symbol)
      columns[symbol][state] = table.row(state)[symbol];
  }
  const Strings strings = random_strings(1, 3, 12, 12, random);
  const Word word = strings[0];
  std::vector<std::uint32_t> path(word.size());
  simd::add_redirections(priced, word, 127, path.data());

  std::map<std::size_t, std::int32_t> expected;
  const int now = priced.values[end_of(table, word)];
  for (std::size_t step = 0; step < word.size(); ++step) {
    const std::size_t first = (end_of(table, word.first(step)) * 3 + word[step]) * 2 * width;
    for (std::size_t target = 0; target < states; ++target) {
      const int change = priced.values[end_of(table, word.subspan(step + 1), target)] - now;
      expected[first + target] += (127 - now) * change;
      expected[first + width + target] += change * change;
    }
  }
  for (const auto& place : expected) ASSERT_EQ(sums[place.first], place.second);
}

TEST(Redirections, AgreeWithRunningEachOne) {
  on_every_target([] {
    Random random(1, "redirections");
    for (const std::size_t width : {16, 32, 64, 96, 128})
      check_redirections(width - 1, width, random);
  });
}

TEST(Grow, FindsAPatternInLongStringsOfManySymbolsOnAnyThreads) {
  // Counts the symbol 7 up to two, among 70.
  Dfa target(numbers(70), 3, classes(3));
  for (State state = 0; state < 3; ++state) {
    target.set_label(state, nth_label(state));
    for (Symbol symbol = 0; symbol < 70; ++symbol)
      target.set_next(state, symbol, symbol == 7 ? std::min<State>(state + 1, 2) : state);
  }
  Random random(1, "grow");
  const Sample sample =
      target.labelled({target.alphabet(), random_strings(400, 70, 40, 60, random)});
  const Dfa learned = grown(sample).dfa;
  EXPECT_TRUE(equivalent(learned, target));
  EXPECT_LE(grown(sample, {2}).dfa.states(), 2);
}

TEST(Grow, WorkingAheadChangesNeitherResultNorEffort) {
  Random random(1, "ahead");
  const Sample sample = random_dfa(numbers(2), 12, random)
                            .labelled({numbers(2), random_strings(60, 2, 10, 20, random)});
  const Context alone;
  const Context shared{.threads = 6};
  const auto one = growth(sample, {}, alone);
  const auto many = growth(sample, {}, shared);
  for (const double effort : {0.05, 1.8}) {
    EXPECT_EQ(one->advance(effort), many->advance(effort));
    EXPECT_EQ(one->spent(), many->spent());
    EXPECT_EQ(one->best(), many->best());
  }
}

}  // namespace
}  // namespace nerode::testing
