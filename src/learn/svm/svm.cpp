#include "nerode/learn/svm.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel_for.hpp"
#include "core/rounding.hpp"
#include "kernel/random_dfas.hpp"
#include "kernel/runner.hpp"
#include "nerode/kernel/gram.hpp"

namespace nerode {
namespace {

std::vector<double> sums_by_gram(const Svm& svm, const Sample& sample, const Context& context) {
  const std::size_t width = svm.support.size();
  const std::size_t panel = std::max<std::size_t>(1024, (std::size_t{1} << 22) / width);
  std::vector<double> sums(sample.size());
  std::vector<double> matrix;
  std::vector<std::size_t> rows;
  for (std::size_t first = 0; first < sample.size(); first += panel) {
    rows.resize(std::min(panel, sample.size() - first));
    std::iota(rows.begin(), rows.end(), first);
    matrix.resize(rows.size() * width);
    gram(sample.select(rows), svm.support, svm.kernel, matrix, context);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      sums[first + row] =
          std::inner_product(svm.weights.begin(), svm.weights.end(), &matrix[row * width], 0.0);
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
    std::iota(order_.begin(), order_.end(), 0);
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

/// The same sums from a weight for each state of each DFA: that of the support strings which end
/// there. A string then costs one look-up a DFA, however many support strings there are.
std::vector<double> sums_by_end_states(const Svm& svm, const Sample& sample,
                                       const Context& context) {
  const StateRange sizes = *svm.kernel.states;
  const std::size_t dfas = svm.kernel.dfas_per_size();
  const WordBlocks support(svm.support);
  const WordBlocks queries(sample);
  std::vector<double> sums(sample.size());
  for (std::size_t states = sizes.first; states <= sizes.last; ++states) {
    std::vector<double> state_weights(dfas * states);
    for (std::size_t block = 0; block < support.count(); ++block) {
      const auto rows = support.rows(block);
      support.run(block, states, dfas, context, [&](std::size_t dfa, const std::uint16_t* ends) {
        double* const weights = &state_weights[dfa * states];
        for (std::size_t i = 0; i < rows.size(); ++i) weights[ends[i]] += svm.weights[rows[i]];
      });
    }
    parallel_for(queries.count(), context.threads, [&](std::size_t block) {
      const auto rows = queries.rows(block);
      std::vector<double> own(rows.size());
      queries.run(block, states, dfas, context, [&](std::size_t dfa, const std::uint16_t* ends) {
        const double* __restrict const weights = &state_weights[dfa * states];
        for (std::size_t i = 0; i < own.size(); ++i) own[i] += weights[ends[i]];
      });
      for (std::size_t i = 0; i < rows.size(); ++i) sums[rows[i]] += own[i];
    });
  }
  const double total = std::accumulate(svm.weights.begin(), svm.weights.end(), 0.0);
  const auto all_dfas = static_cast<double>(dfas * (sizes.last - sizes.first + 1));
  for (double& sum : sums) sum = (total + sum / all_dfas) / 4;
  return sums;
}

/// It depends on the model alone, so that a string's value does not depend on its company.
bool end_states_are_faster(const Svm& svm) {
  const KernelSpec& kernel = svm.kernel;
  return kernel.states && kernel.estimator == Estimator::collision && svm.support.size() > 100 &&
         kernel.dfas_per_size() * kernel.states->last <= std::size_t{1} << 24;
}

}  // namespace

void Svm::check() const {
  kernel.check();
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (kernel.log || weights.size() != support.size() || !std::ranges::all_of(weights, is_finite) ||
      !is_finite(bias)) {
    throw InputError("the SVM does not have one finite weight for each support string");
  }
}

std::vector<double> Svm::decision_values(const Sample& sample, const Context& context) const {
  std::vector<double> values(sample.size(), bias);
  if (support.size() == 0 || sample.size() == 0) return values;
  Context seeded = context;
  seeded.seed = seed;
  const DistinctStrings distinct = distinct_strings(sample.strings(), 0, sample.size());
  const Sample queries(sample.alphabet(), distinct.strings);
  const std::vector<double> sums = end_states_are_faster(*this)
                                       ? sums_by_end_states(*this, queries, seeded)
                                       : sums_by_gram(*this, queries, seeded);
  for (std::size_t row = 0; row < sample.size(); ++row) values[row] += sums[distinct.places[row]];
  return values;
}

std::vector<Label> Svm::classify(const Sample& sample, const Context& context) const {
  std::vector<Label> labels;
  labels.reserve(sample.size());
  for (const double value : decision_values(sample, context)) labels.push_back(label_of(value > 0));
  return labels;
}

}  // namespace nerode
