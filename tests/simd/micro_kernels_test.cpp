// Each vector loop alone, against plain arithmetic, on every target.

#include <gtest/gtest.h>

#include "core/rounding.hpp"
#include "nerode/core/random.hpp"
#include "simd/compare_ends.hpp"
#include "simd/count_matches.hpp"
#include "simd/run_by_shuffle.hpp"
#include "support/targets.hpp"

namespace nerode::testing {
namespace {

using namespace simd;

struct RandomEnds {
  RandomEnds(std::size_t dfas, std::size_t strings, std::size_t values, Random& random)
      : numbers(dfas * (strings + kEndStateSlack)), ends{numbers.data(), strings + kEndStateSlack} {
    for (std::size_t dfa = 0; dfa < dfas; ++dfa) {
      for (std::size_t string = 0; string < strings; ++string)
        ends.under(dfa)[string] = random.below(values);
    }
  }

  std::vector<std::uint16_t> numbers;
  EndStates ends;
};

constexpr std::size_t kRows = 40;

void expect_plain_counts(const Pass& pass, EndStates rows, EndStates columns,
                         std::vector<Counters>& counters) {
  for (std::size_t row = 0; row < kRows; ++row) {
    for (std::size_t column = 0; column < kLineColumns; ++column) {
      int matches = 0;
      for (std::size_t dfa = 0; dfa < pass.dfas; ++dfa) {
        const std::uint16_t end = rows.under(dfa)[row];
        matches +=
            end == columns.under(dfa)[column] && (end != 0 || !pass.zero_never_matches) ? 1 : 0;
      }
      ASSERT_EQ(counters[row].numbers()[column], matches) << row << ' ' << column;
    }
  }
}

TEST(MicroKernels, LinesAndComparisonsCountMatches) {
  on_every_target([] {
    Random random(1, "lines");
    for (const Pass pass : {Pass{5, false, 1, 64, 64}, Pass{16, false, 1, 23, 32},
                            Pass{2, true, 3, 47, 16}, Pass{3, false, 3, 96, 32}}) {
      const RandomEnds rows(pass.dfas, kRows, pass.values, random);
      const RandomEnds columns(pass.dfas, kLineColumns, pass.values, random);
      std::vector<std::uint16_t> selections(round_up(kRows, kRowsInBand) * pass.selections);
      std::vector<Line> lines(2 * pass.lines());
      std::vector<Counters> counters(kRows);
      select_lines(pass, rows.ends, kRows, selections.data());
      build_lines(pass, columns.ends, lines.data());
      add_lines(pass, lines.data(), selections.data(), pass.dfas, counters);
      for (Counters& of_row : counters) planes_to_numbers(of_row);
      expect_plain_counts(pass, rows.ends, columns.ends, counters);

      counters.assign(kRows, {});
      add_comparisons(pass, rows.ends, columns.ends, kLineColumns, counters);
      expect_plain_counts(pass, rows.ends, columns.ends, counters);
    }
  });
}

TEST(MicroKernels, ComparisonsCountPastTheRangeOfAByte) {
  on_every_target([] {
    Random random(1, "comparisons");
    for (const std::size_t values : {1UZ, kMaxByteValues, kMaxByteValues + 1, 1000UZ}) {
      for (const bool zero_never_matches : {false, true}) {
        const Pass pass{values, zero_never_matches, 1, 300, 0};
        const RandomEnds rows(pass.dfas, kRows, values, random);
        const RandomEnds columns(pass.dfas, kLineColumns, values, random);
        std::vector<Counters> counters(kRows);
        add_comparisons(pass, rows.ends, columns.ends, kLineColumns, counters);
        expect_plain_counts(pass, rows.ends, columns.ends, counters);
      }
    }
  });
}

void check_shuffles(std::size_t states, std::size_t symbols, Random& random) {
  constexpr std::size_t kSteps = 9;
  std::vector<ByteDfa> dfas(3);
  for (ByteDfa& dfa : dfas) {
    for (std::size_t place = 0; place < states * symbols; ++place)
      dfa.next[place] = random.below(states);
    for (std::size_t state = 0; state < states; ++state) dfa.output[state] = random.below(100);
  }
  std::vector<std::uint8_t> steps(kSteps * kShuffleStrings);
  for (std::size_t place = 0; place < steps.size(); ++place) {
    const bool padding = place / kShuffleStrings < place % kShuffleStrings % kSteps;
    steps[place] = padding ? kShufflePadding : random.below(symbols) * states;
  }
  const RandomEnds ends(dfas.size(), kShuffleStrings, 1, random);
  run_by_shuffle(dfas, states, states * symbols, steps, ends.ends);
  for (std::size_t run = 0; run < dfas.size() * kShuffleStrings; ++run) {
    const ByteDfa& dfa = dfas[run / kShuffleStrings];
    std::size_t state = 0;
    for (std::size_t place = run % kShuffleStrings; place < steps.size();
         place += kShuffleStrings) {
      if (steps[place] != kShufflePadding) state = dfa.next[steps[place] + state];
    }
    ASSERT_EQ(ends.ends.under(run / kShuffleStrings)[run % kShuffleStrings], dfa.output[state]);
  }
}

TEST(MicroKernels, ShufflesRunEachString) {
  on_every_target([] {
    Random random(1, "shuffles");
    for (const std::size_t states : {2, 7, 8, 20, 32}) {
      for (const std::size_t symbols : {2, 4}) {
        if (states * symbols <= shuffle_capacity()) check_shuffles(states, symbols, random);
      }
    }
  });
}

}  // namespace
}  // namespace nerode::testing
