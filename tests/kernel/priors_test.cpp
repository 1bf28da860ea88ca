#include <gtest/gtest.h>

#include <map>
#include <ranges>

#include "nerode/kernel/features.hpp"
#include "plain_kernel.hpp"
#include "support/machines.hpp"
#include "support/targets.hpp"

namespace nerode::testing {
namespace {

Sample strings_on(std::size_t symbols, std::size_t count, Random& random) {
  return {numbers(symbols), random_strings(count, symbols, 0, 30, random)};
}

TEST(Priors, MatchThePlainEstimateOnEveryTargetAndWayOfRunning) {
  Random random(1, "priors");
  on_every_target([&] {
    for (const auto& [symbols, states, count] :
         {std::tuple(2UZ, 5UZ, 40UZ), {64, 9, 140}, {200, 30, 40}, {3000, 4, 3}}) {
      const Sample sample = strings_on(symbols, count, random);
      for (const Prior prior : {Prior::sticky, Prior::motif}) {
        for (const Estimator estimator : {Estimator::collision, Estimator::acceptance}) {
          const KernelSpec spec{
              .states = {{states, states}}, .estimator = estimator, .dfas = 32, .prior = prior};
          ASSERT_EQ(gram_of(sample, sample, spec),
                    plain_estimate(sample, states, 32, estimator, prior))
              << symbols;
        }
      }
    }
  });
}

TEST(Priors, WholeTablesAgreeWithTransitionsDrawnOneAtATime) {
  Random random(1, "tables");
  on_every_target([&] {
    for (std::size_t round = 0; round < 60; ++round) {
      std::vector<std::uint64_t> hashes(1 + random.below(30));
      for (std::uint64_t& hash : hashes) hash = random.bits();
      const std::size_t states = 1 + random.below(round % 10 == 0 ? 65'535 : 70);
      const RandomDfas family(round, states, hashes);
      const std::uint64_t number = random.bits();
      std::vector<std::uint16_t> next(family.transitions());
      family.write_transitions(number, next);
      const Strings words = random_strings(40, hashes.size(), 1, 30, random);
      for (std::size_t row = 0; row < words.size(); ++row) {
        std::uint16_t by_table = 0;
        for (const Symbol symbol : words[row]) by_table = next[symbol * states + by_table];
        std::uint16_t drawn = 0;
        family.write_ends({&number, 1}, words[row], {&drawn, 1});
        ASSERT_EQ(by_table, drawn);
      }
    }
  });
}

TEST(Priors, AnEntryDependsOnItsStringsAndTheAlphabetSizeAlone) {
  const Sample pair = sample_of("bd", {"bdbbd", "ddbdbb"});
  const Sample more = sample_of("abcd", {"bdbbd", "ddbdbb", "cacacacacacacacacad"});
  for (const Prior prior : kPriors) {
    const KernelSpec spec{.states = {{2, 7}}, .dfas = 300, .alphabet_size = 6, .prior = prior};
    EXPECT_EQ(gram_of(pair, pair, spec)[1], gram_of(more, more, spec, {.threads = 3})[1]);
  }
}

TEST(Priors, EstimatesKeepTheErrorBound) {
  const Sample pair = sample_of("abc", {"abcabba", "cabbac"});
  for (const Prior prior : {Prior::sticky, Prior::motif}) {
    KernelSpec spec{.states = {{4, 4}}, .dfas = 100'000, .prior = prior};
    const double truth = gram_of(pair, pair, spec)[1];
    spec.dfas = 100;
    std::size_t beyond = 0;
    for (std::uint64_t seed = 2; seed < 102; ++seed) {
      const double error = gram_of(pair, pair, spec, {.seed = seed})[1] / truth - 1;
      beyond += std::abs(error) > spec.error_bound() ? 1 : 0;
    }
    EXPECT_LE(beyond, 5U);
  }
}

TEST(Features, GiveTheKernelAndWhatEachDfaExplains) {
  Random random(1, "features");
  const Sample sample = strings_on(5, 2100, random);
  const Sample first = sample.select(std::vector{0UZ});
  std::vector<std::int16_t> values(2 * sample.size());
  for (std::int16_t& value : values) value = static_cast<std::int16_t>(random.bits());
  for (const Prior prior : kPriors) {
    const KernelSpec spec{.states = {{2, 4}}, .dfas = 23, .prior = prior};
    const std::vector<DfaId> dfas = dfas_of(spec);
    std::vector<std::uint8_t> ends(sample.size() * dfas.size());
    write_end_states(sample, spec, dfas, std::span(ends), {.threads = 2});
    const std::vector<double> kernel = gram_of(first, sample, spec);
    for (std::size_t row = 0; row < sample.size(); ++row) {
      double alike = 0;
      for (std::size_t dfa = 0; dfa < dfas.size(); ++dfa)
        alike += ends[dfa] == ends[row * dfas.size() + dfa] ? 1 : 0;
      ASSERT_DOUBLE_EQ(kernel[row], (1 + alike / static_cast<double>(dfas.size())) / 4);
    }

    const std::vector<double> squares = explained_squares(sample, values, 3, spec, dfas);
    for (std::size_t dfa = 0; dfa < dfas.size(); ++dfa) {
      std::map<std::pair<std::size_t, int>, std::pair<double, double>> totals;
      for (std::size_t place = 0; place < values.size(); ++place) {
        auto& [sum, count] =
            totals[{place / sample.size(), ends[place % sample.size() * dfas.size() + dfa]}];
        sum += values[place];
        ++count;
      }
      double expected = 0;
      for (const auto& [sum, count] : totals | std::views::values)
        expected += sum * sum / (count + 3);
      ASSERT_NEAR(squares[dfa], expected, 1e-12 * expected);
    }
  }
}

}  // namespace
}  // namespace nerode::testing
