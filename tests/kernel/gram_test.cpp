#include <gtest/gtest.h>

#include <numeric>

#include "kernel/difference_counter.hpp"
#include "kernel/runner.hpp"
#include "kernel/tile_layout.hpp"
#include "kernel/tiling.hpp"
#include "plain_kernel.hpp"
#include "support/samples.hpp"
#include "support/targets.hpp"

namespace nerode::testing {
namespace {

constexpr std::array kSampled{Estimator::collision, Estimator::acceptance};

Sample random_sample(std::size_t count, std::size_t symbols, std::size_t min_length,
                     std::size_t max_length) {
  Random random(count, "gram");
  return {numbers(symbols), random_strings(count, symbols, min_length, max_length, random)};
}

Sample slice(const Sample& sample, std::size_t first, std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::ranges::iota(indices, first);
  return sample.select(indices);
}

/// Whether Cholesky's factorisation succeeds once `slack` is added to the diagonal.
bool positive_semidefinite(std::vector<double> matrix, std::size_t size, double slack) {
  for (std::size_t k = 0; k < size; ++k) {
    const double pivot = matrix[k * size + k] + slack;
    if (!(pivot > 0)) return false;
    for (std::size_t i = k + 1; i < size; ++i) {
      for (std::size_t j = k + 1; j < size; ++j) {
        matrix[i * size + j] -= matrix[i * size + k] * matrix[k * size + j] / pivot;
      }
    }
  }
  return true;
}

}  // namespace

TEST(Gram, EqualsThePlainEstimateOnEveryTarget) {
  struct Case {
    std::size_t strings, symbols, max_length, states, dfas;
  };
  // Between them: each way to run and to count, partial vectors and passes, and a full counter.
  for (const Case& c :
       {Case{600, 2, 20, 2, 50}, Case{150, 2, 20, 3, 500}, Case{530, 2, 20, 8, 40},
        Case{140, 3, 30, 13, 300}, Case{130, 2, 30, 64, 70}, Case{9, 1, 9, 1, 9},
        Case{300, 2, 60, 200, 40}, Case{70, 2, 400, 300, 70}, Case{200, 70, 9, 5, 99},
        Case{3, 100, 50, 700, 20}, Case{5, 2, 3, 2, 70000}}) {
    const Sample sample = random_sample(c.strings, c.symbols, 0, c.max_length);
    for (const Estimator estimator : kSampled) {
      SCOPED_TRACE(::testing::Message() << c.states << " states, " << name_of(estimator));
      const auto expected = plain_estimate(sample, c.states, c.dfas, estimator);
      const KernelSpec spec{StateRange{c.states, c.states}, estimator, c.dfas};
      on_every_target([&] {
        const auto matrix = gram_of(sample, sample, spec);
        for (std::size_t i = 0; i < matrix.size(); ++i) ASSERT_NEAR(matrix[i], expected[i], 1e-15);
      });
    }
  }
}

TEST(Gram, CountsPastSixteenBitsInPlanes) {
  const Sample sample = random_sample(200, 2, 0, 12);
  for (const std::size_t states : {1, 5}) {
    const KernelSpec spec{.states = StateRange{states, states}, .dfas = 140000};
    const auto matrix = gram_of(sample, sample, spec);
    const auto first_row = gram_of(slice(sample, 0, 1), sample, spec);
    EXPECT_TRUE(std::equal(first_row.begin(), first_row.end(), matrix.begin()));
    EXPECT_EQ(matrix[0], 0.5);
  }
}

TEST(Gram, UniversalKernelEqualsThePlainSumOverAllSizes) {
  const Sample sample = random_sample(120, 2, 0, 14);
  const std::size_t size = sample.size();
  for (const Estimator estimator : kSampled) {
    std::vector<double> plain(size * size);
    for (std::size_t n = 1; n <= 14; ++n) {
      const auto estimate = plain_estimate(sample, n, 64, estimator);
      for (std::size_t i = 0; i < plain.size(); ++i) {
        const Word x = sample[i / size];
        const Word y = sample[i % size];
        if (n == 1 && std::ranges::equal(x, y)) plain[i] += 1;
        if (n <= std::min(x.size(), y.size())) plain[i] += estimate[i] * std::pow(2 * n * n, n);
      }
    }
    const auto logs = gram_of(sample, sample, {.estimator = estimator, .dfas = 64, .log = true});
    const auto unit = gram_of<float>(sample, sample, {.estimator = estimator, .dfas = 64});
    for (std::size_t i = 0; i < plain.size(); ++i) {
      const double own = plain[i / size * (size + 1)] * plain[i % size * (size + 1)];
      ASSERT_NEAR(std::exp(logs[i]), plain[i], 1e-12 * plain[i]);
      ASSERT_NEAR(unit[i], plain[i] / std::sqrt(own), 3e-7 * unit[i]);
    }
  }
}

TEST(Gram, AnEntryDependsOnlyOnItsTwoStrings) {
  const Sample sample = random_sample(1100, 2, 0, 45);
  const Sample rows = slice(sample, 1000, 70);
  for (const Estimator estimator : kSampled) {
    for (const auto& states : {std::optional<StateRange>(), std::optional(StateRange{2, 5})}) {
      const KernelSpec spec{states, estimator, 50};
      const auto whole = gram_of<float>(sample, sample, spec);
      EXPECT_EQ(whole, gram_of<float>(sample, sample, spec, {.threads = 5}));
      const auto wide = gram_of<float>(rows, sample, spec);
      const auto tall = gram_of<float>(sample, rows, spec);
      for (std::size_t i = 0; i < wide.size(); ++i) {
        const std::size_t row = i / sample.size();
        const std::size_t column = i % sample.size();
        ASSERT_EQ(wide[i], whole[(1000 + row) * sample.size() + column]);
        ASSERT_EQ(wide[i], whole[column * sample.size() + 1000 + row]);
        ASSERT_EQ(wide[i], tall[column * rows.size() + row]);
      }
    }
  }
}

TEST(Gram, DifferencesBetweenRowsGiveThePlainCounts) {
  const Sample sample = random_sample(1600, 2, 8, 16);
  const Sample rows = slice(sample, 100, 1300);
  for (const Estimator estimator : kSampled) {
    const KernelSpec spec{StateRange{3, 3}, estimator, 1100};
    const GramProblem problem(sample, sample, spec, kDefaultSeed, Precision::float64);
    const TileLayout layout(problem, {{0, sample.size()}, {0, sample.size()}});
    const TermWork work = layout.work(problem.mixture().terms[0]);
    Runner runner(*problem.mixture().terms[0].family, work.words, problem.by_acceptance());
    ASSERT_TRUE(DifferenceCounter::pays(work.blocks[0].shape, order_by_endings(work.words),
                                        runner.run(0, 32, {}), 32));

    const Sample some = slice(sample, 100, 200);
    const std::vector<double> plain = plain_estimate(some, 3, 1100, estimator);
    on_every_target([&] {
      const auto square = gram_of(sample, sample, spec);
      const auto wide = gram_of(rows, sample, spec);
      ASSERT_TRUE(std::equal(wide.begin(), wide.end(), &square[100 * sample.size()]));
      for (std::size_t i = 0; i < plain.size(); ++i)
        ASSERT_DOUBLE_EQ(square[(100 + i / 200) * sample.size() + 100 + i % 200], plain[i]);
    });
  }
}

TEST(Gram, ANewSymbolAmongTheRowsLeavesOtherRowsAlone) {
  const Sample train = sample_of("bc", {"bcb", "ccbb", "b"});
  const auto rows = gram_of(sample_of("abc", {"bcb", "abc"}), train, {.dfas = 200});
  const auto square = gram_of(train, train, {.dfas = 200});
  EXPECT_TRUE(std::equal(square.begin(), square.begin() + 3, rows.begin()));
}

TEST(Gram, FewStringsSplitTheirDfasAmongWorkers) {
  const Sample pair = sample_of("ab", {"abab", "bba"});
  const KernelSpec spec{.states = StateRange{3, 3}, .epsilon = 0.002};
  EXPECT_GE(choose_tiling(GramProblem(pair, pair, spec, 1, Precision::float64), 8, 1).parts, 8U);
  EXPECT_EQ(gram_of(pair, pair, spec, {.threads = 8}), gram_of(pair, pair, spec));
}

TEST(Gram, IsPositiveSemidefinite) {
  const Sample sample = random_sample(150, 2, 0, 9);
  for (const Estimator estimator : kSampled) {
    for (const auto& states : {std::optional<StateRange>(), std::optional(StateRange{2, 4})}) {
      EXPECT_TRUE(
          positive_semidefinite(gram_of(sample, sample, {states, estimator, 7}), 150, 1e-11));
    }
  }
}

TEST(Gram, StaysFiniteOnLongStringsAndManySymbols) {
  for (const std::size_t symbols : {2, 100}) {
    Strings strings = random_sample(4, symbols, 2999, 3000).strings();
    strings.end_word();
    const Sample sample(numbers(symbols), strings);
    for (const Estimator estimator : kSampled) {
      for (const std::uint64_t dfas : {1, 20}) {
        for (const float entry : gram_of<float>(sample, sample, {{}, estimator, dfas})) {
          EXPECT_TRUE(entry >= 0 && entry <= 1.000001) << entry;
        }
      }
    }
    const double states = static_cast<double>(sample[0].size());
    const double own = gram_of(sample, sample, {.dfas = 5, .log = true})[0];
    EXPECT_NEAR(
        own, (states - 1) * std::log(2) + states * static_cast<double>(symbols) * std::log(states),
        1e-6);
  }
}

TEST(Gram, TakesOnlyEmptyStrings) {
  const Sample empty = sample_of("", {"", ""});
  EXPECT_EQ(gram_of(empty, empty, {}), std::vector<double>(4, 1));
  for (const Estimator estimator : {Estimator::collision, Estimator::exact}) {
    EXPECT_EQ(gram_of(empty, empty, {StateRange{3, 3}, estimator}), std::vector<double>(4, 0.5));
  }
}

TEST(Gram, StopsWhenAsked) {
  const Sample sample = random_sample(10, 2, 1, 9);
  EXPECT_THROW(gram_of(sample, sample, {}, {.stop_requested = [] { return true; }}), Interrupted);
}

}  // namespace nerode::testing
