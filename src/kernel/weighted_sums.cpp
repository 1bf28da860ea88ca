#include "nerode/kernel/weighted_sums.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel_for.hpp"
#include "core/rounding.hpp"
#include "kernel/random_dfas.hpp"
#include "kernel/runner.hpp"
#include "nerode/core/random.hpp"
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

/// A sample's strings by length, in blocks that run well together.
class WordBlocks {
 public:
  static constexpr std::size_t kBlock = 2048;
  static constexpr std::size_t kDfasAtOnce = 32;

  explicit WordBlocks(const Sample& sample) : order_(sample.size()) {
    std::ranges::iota(order_, 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t row) { return sample[row].size(); });
    for (const std::size_t row : order_) words_.push_back(sample[row]);
    for (const std::string& text : sample.alphabet().texts()) hashes_.push_back(hash_text(text));
  }

  [[nodiscard]] std::size_t count() const { return divide_up(words_.size(), kBlock); }
  [[nodiscard]] std::span<const std::size_t> rows(std::size_t block) const {
    return std::span(order_).subspan(block * kBlock, size_of(block));
  }

  /// Calls visit(dfa, end states of the block's words) for each of the kernel's DFAs of one size.
  template <typename Visit>
  void run(std::size_t block, std::size_t states, std::size_t dfas, const Context& context,
           Visit visit) const {
    const RandomDfas family(context.seed, states, hashes_);
    Runner runner(family, std::span(words_).subspan(block * kBlock, size_of(block)), false);
    for (std::size_t first = 0; first < dfas; first += kDfasAtOnce) {
      const std::size_t batch = std::min(kDfasAtOnce, dfas - first);
      const simd::EndStates ends = runner.run(first, batch, context);
      for (std::size_t dfa = 0; dfa < batch; ++dfa) visit(first + dfa, ends.under(dfa));
    }
  }

 private:
  [[nodiscard]] std::size_t size_of(std::size_t block) const {
    return std::min(kBlock, words_.size() - block * kBlock);
  }

  std::vector<std::size_t> order_;
  std::vector<Word> words_;
  std::vector<std::uint64_t> hashes_;
};

/// For each column, DFA of one size and state, the weight of the support strings that end there.
std::vector<double> weights_of_states(const WeightedStrings& support, const WordBlocks& blocks,
                                      std::size_t states, std::size_t dfas,
                                      const Context& context) {
  std::vector<double> all(support.columns * dfas * states);
  for (std::size_t block = 0; block < blocks.count(); ++block) {
    const auto rows = blocks.rows(block);
    blocks.run(block, states, dfas, context, [&](std::size_t dfa, const std::uint16_t* ends) {
      for (std::size_t column = 0; column < support.columns; ++column) {
        double* const weights = &all[(column * dfas + dfa) * states];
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
                                       const KernelSpec& spec, const Context& context) {
  const StateRange sizes = *spec.states;
  const std::size_t dfas = spec.dfas_per_size();
  const std::size_t columns = support.columns;
  const WordBlocks support_blocks(support.strings);
  const WordBlocks queries(sample);
  std::vector<double> sums(sample.size() * columns);
  for (std::size_t states = sizes.first; states <= sizes.last; ++states) {
    const std::vector<double> state_weights =
        weights_of_states(support, support_blocks, states, dfas, context);
    parallel_for(queries.count(), context.threads, [&](std::size_t block) {
      const auto rows = queries.rows(block);
      std::vector<double> own(columns * rows.size());
      queries.run(block, states, dfas, context, [&](std::size_t dfa, const std::uint16_t* ends) {
        for (std::size_t column = 0; column < columns; ++column) {
          const double* __restrict const weights = &state_weights[(column * dfas + dfa) * states];
          double* const of_column = &own[column * rows.size()];
          for (std::size_t i = 0; i < rows.size(); ++i) of_column[i] += weights[ends[i]];
        }
      });
      for (std::size_t i = 0; i < own.size(); ++i)
        sums[rows[i % rows.size()] * columns + i / rows.size()] += own[i];
    });
  }
  std::vector<double> totals(columns);
  for (std::size_t i = 0; i < support.weights.size(); ++i)
    totals[i % columns] += support.weights[i];
  const auto all_dfas = static_cast<double>(dfas * (sizes.last - sizes.first + 1));
  for (std::size_t i = 0; i < sums.size(); ++i)
    sums[i] = (totals[i % columns] + sums[i] / all_dfas) / 4;
  return sums;
}

}  // namespace

std::vector<double> weighted_kernel_sums(const Sample& sample, const Sample& support,
                                         std::span<const double> weights, const KernelSpec& spec,
                                         const Context& context) {
  const WeightedStrings weighted{support, weights};
  const bool end_states_are_faster =
      spec.states && spec.estimator == Estimator::collision && support.size() > 100 &&
      spec.dfas_per_size() * spec.states->last * weighted.columns <= std::size_t{1} << 24;
  return (end_states_are_faster ? sums_by_end_states : sums_by_gram)(sample, weighted, spec,
                                                                     context);
}

}  // namespace nerode
