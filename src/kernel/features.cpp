#include "nerode/kernel/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/parallel_for.hpp"
#include "kernel/word_blocks.hpp"
#include "nerode/kernel/gram.hpp"

namespace nerode {
namespace {

struct WeightedStrings {
  const Sample& strings;
  std::span<const double> weights;
  std::size_t columns = weights.size() / strings.size();
};

std::vector<double> sums_by_gram(const Sample& sample, const WeightedStrings& support,
                                 const KernelSpec& spec, const Context& context) {
  const std::size_t width = support.strings.size();
  const std::size_t columns = support.columns;
  const std::size_t panel = std::max<std::size_t>(1024, (std::size_t{1} << 22) / width);
  std::vector<double> sums(sample.size() * columns);
  std::vector<double> matrix;
  std::vector<std::size_t> rows;
  for (std::size_t first = 0; first < sample.size(); first += panel) {
    rows.resize(std::min(panel, sample.size() - first));
    std::ranges::iota(rows, first);
    matrix.resize(rows.size() * width);
    gram(sample.select(rows), support.strings, spec, matrix, context);
    for (std::size_t place = 0; place < rows.size() * columns; ++place) {
      const double* const entries = &matrix[place / columns * width];
      double sum = 0;
      for (std::size_t i = 0; i < width; ++i)
        sum += support.weights[i * columns + place % columns] * entries[i];
      sums[first * columns + place] = sum;
    }
  }
  return sums;
}

/// Where each DFA's states begin, when those of all stand in a row, and then their end.
std::vector<std::size_t> first_states(std::span<const DfaId> dfas) {
  std::vector<std::size_t> firsts{0};
  for (const DfaId& dfa : dfas) firsts.push_back(firsts.back() + dfa.states);
  return firsts;
}

/// As [column][state of any DFA], the weight of the support strings that end there.
std::vector<double> weights_of_states(const WeightedStrings& support, const WordBlocks& blocks,
                                      std::span<const DfaId> dfas, const Context& context) {
  const std::vector<std::size_t> firsts = first_states(dfas);
  std::vector<double> all(support.columns * firsts.back());
  for (std::size_t block = 0; block < blocks.count(); ++block) {
    const auto rows = blocks.rows(block);
    blocks.run(block, dfas, context, [&](std::size_t dfa, const std::uint16_t* ends) {
      for (std::size_t column = 0; column < support.columns; ++column) {
        double* const weights = &all[column * firsts.back() + firsts[dfa]];
        for (std::size_t i = 0; i < rows.size(); ++i)
          weights[ends[i]] += support.weights[rows[i] * support.columns + column];
      }
    });
  }
  return all;
}

/// The same sums from those weights. A string then costs one look-up a DFA and column, however many
/// support strings there are.
std::vector<double> sums_by_end_states(const Sample& sample, const WeightedStrings& support,
                                       const KernelSpec& spec, std::span<const DfaId> dfas,
                                       const Context& context) {
  const std::size_t columns = support.columns;
  const std::size_t symbols = support.strings.alphabet().size();
  const std::vector<double> state_weights =
      weights_of_states(support, WordBlocks(support.strings, spec, symbols), dfas, context);
  const std::vector<std::size_t> firsts = first_states(dfas);
  const WordBlocks queries(sample, spec, symbols);
  std::vector<double> totals(columns);
  for (std::size_t i = 0; i < support.weights.size(); ++i)
    totals[i % columns] += support.weights[i];
  std::vector<double> sums(sample.size() * columns);
  parallel_for(queries.count(), context.threads, [&](std::size_t block) {
    const auto rows = queries.rows(block);
    std::vector<double> own(columns * rows.size());
    queries.run(block, dfas, context, [&](std::size_t dfa, const std::uint16_t* ends) {
      for (std::size_t column = 0; column < columns; ++column) {
        const double* __restrict const weights =
            &state_weights[column * firsts.back() + firsts[dfa]];
        double* const of_column = &own[column * rows.size()];
        for (std::size_t i = 0; i < rows.size(); ++i) of_column[i] += weights[ends[i]];
      }
    });
    for (std::size_t i = 0; i < own.size(); ++i) {
      const std::size_t column = i / rows.size();
      sums[rows[i % rows.size()] * columns + column] =
          (totals[column] + own[i] / static_cast<double>(dfas.size())) / 4;
    }
  });
  return sums;
}

/// Adds up some strings' values by their end states, and counts the strings.
class StateTotals {
 public:
  /// A string's value, and a 1 for the count, in one word.
  static std::int64_t packed(std::int16_t value) { return std::int64_t{value} * kCountLimit + 1; }

  void add(std::span<const std::int64_t> values, const std::uint16_t* ends,
           std::span<std::int64_t> totals) {
    // Most strings end alike, and one total for each state would make each wait for the last.
    constexpr std::size_t kCopies = 4;
    copies_.assign(kCopies * totals.size(), 0);
    std::int64_t* const first = copies_.data();
    std::size_t i = 0;
    for (; i + kCopies <= values.size(); i += kCopies) {
      for (std::size_t copy = 0; copy < kCopies; ++copy)
        first[ends[i + copy] * kCopies + copy] += values[i + copy];
    }
    for (; i < values.size(); ++i) first[ends[i] * kCopies] += values[i];
    for (std::size_t place = 0; place < copies_.size(); ++place)
      totals[place / kCopies] += first[place];
  }

  static double explained(std::int64_t total, double shrinkage) {
    const std::int64_t count = total & (kCountLimit - 1);
    const auto sum = static_cast<double>(total >> kCountBits);
    return count == 0 ? 0 : sum * sum / (static_cast<double>(count) + shrinkage);
  }

  static constexpr int kCountBits = 24;
  static constexpr std::int64_t kCountLimit = std::int64_t{1} << kCountBits;

 private:
  std::vector<std::int64_t> copies_;
};

}  // namespace

std::vector<DfaId> dfas_of(const KernelSpec& spec) {
  constexpr std::uint64_t kMostListed = 1 << 24;
  const StateRange sizes = spec.states.value();
  if (spec.dfas_per_size() * (sizes.last - sizes.first + 1) > kMostListed)
    throw InputError(fmt::format("‹states› and ‹dfas› give over {} DFAs as features", kMostListed));
  std::vector<DfaId> dfas;
  for (std::size_t states = sizes.first; states <= sizes.last; ++states) {
    for (std::uint64_t number = 0; number < spec.dfas_per_size(); ++number)
      dfas.push_back({states, number});
  }
  return dfas;
}

template <typename End>
void write_end_states(const Sample& sample, const KernelSpec& spec, std::span<const DfaId> dfas,
                      std::span<End> ends, const Context& context) {
  // A string's end states are gathered, and written a cache line at a time.
  constexpr std::size_t kGathered = 64;
  const WordBlocks blocks(sample, spec, sample.alphabet().size());
  parallel_for(blocks.count(), context.threads, [&](std::size_t block) {
    const auto rows = blocks.rows(block);
    std::vector<End> lines(rows.size() * kGathered);
    blocks.run(block, dfas, context, [&](std::size_t dfa, const std::uint16_t* own) {
      const std::size_t within = dfa % kGathered;
      End* __restrict const column = &lines[within];
      for (std::size_t i = 0, count = rows.size(); i < count; ++i)
        column[i * kGathered] = static_cast<End>(own[i]);
      if (within + 1 < kGathered && dfa + 1 < dfas.size()) return;
      for (std::size_t i = 0; i < rows.size(); ++i)
        std::copy_n(&lines[i * kGathered], within + 1, &ends[rows[i] * dfas.size() + dfa - within]);
    });
  });
}

template void write_end_states(const Sample&, const KernelSpec&, std::span<const DfaId>,
                               std::span<std::uint8_t>, const Context&);
template void write_end_states(const Sample&, const KernelSpec&, std::span<const DfaId>,
                               std::span<std::uint16_t>, const Context&);

std::vector<double> explained_squares(const Sample& sample, std::span<const std::int16_t> values,
                                      double shrinkage, const KernelSpec& spec,
                                      std::span<const DfaId> dfas, const Context& context) {
  constexpr std::size_t kDfasAShare = 512;
  std::vector<double> squares(dfas.size());
  if (sample.size() == 0) return squares;
  if (std::cmp_greater_equal(sample.size(), StateTotals::kCountLimit))
    throw std::invalid_argument("explained_squares: too many strings");
  const std::size_t columns = values.size() / sample.size();
  const WordBlocks blocks(sample, spec, sample.alphabet().size());
  parallel_for(divide_up(dfas.size(), kDfasAShare), context.threads, [&](std::size_t share) {
    const std::size_t first = share * kDfasAShare;
    const std::span own = dfas.subspan(first, std::min(kDfasAShare, dfas.size() - first));
    const std::vector<std::size_t> firsts = first_states(own);
    std::vector<std::int64_t> totals(columns * firsts.back());
    StateTotals adder;
    for (std::size_t block = 0; block < blocks.count(); ++block) {
      const auto rows = blocks.rows(block);
      std::vector<std::int64_t> packed;
      for (std::size_t column = 0; column < columns; ++column) {
        for (const std::size_t row : rows)
          packed.push_back(StateTotals::packed(values[column * sample.size() + row]));
      }
      blocks.run(block, own, context, [&](std::size_t dfa, const std::uint16_t* ends) {
        for (std::size_t column = 0; column < columns; ++column) {
          adder.add(std::span(packed).subspan(column * rows.size(), rows.size()), ends,
                    std::span(totals).subspan(columns * firsts[dfa] + column * own[dfa].states,
                                              own[dfa].states));
        }
      });
    }
    for (std::size_t dfa = 0; dfa < own.size(); ++dfa) {
      for (std::size_t place = columns * firsts[dfa]; place < columns * firsts[dfa + 1]; ++place)
        squares[first + dfa] += StateTotals::explained(totals[place], shrinkage);
    }
  });
  return squares;
}

std::vector<double> weighted_kernel_sums(const Sample& sample, const Sample& support,
                                         std::span<const double> weights, const KernelSpec& spec,
                                         std::span<const DfaId> chosen, const Context& context) {
  const WeightedStrings weighted{support, weights};
  if (!chosen.empty()) return sums_by_end_states(sample, weighted, spec, chosen, context);
  const bool end_states_are_faster =
      spec.states && spec.estimator == Estimator::collision && support.size() > 100 &&
      spec.dfas_per_size() * (spec.states->last - spec.states->first + 1) <=
          (std::size_t{1} << 24) / spec.states->last / weighted.columns;
  return end_states_are_faster ? sums_by_end_states(sample, weighted, spec, dfas_of(spec), context)
                               : sums_by_gram(sample, weighted, spec, context);
}

}  // namespace nerode
