#include "nerode/learn/svm.hpp"

#include <algorithm>
#include <cmath>

namespace nerode {

void Svm::check() const {
  kernel.check();
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (kernel.log || biases.size() != planes_for(labelling()) ||
      weights.size() != support.size() * biases.size() ||
      !std::ranges::all_of(weights, is_finite) || !std::ranges::all_of(biases, is_finite)) {
    throw InputError("the SVM does not have one finite weight for each support string and plane");
  }
  const auto is_of_kernel = [&](const DfaId& dfa) {
    return kernel.states && dfa.states >= kernel.states->first && dfa.states <= kernel.states->last;
  };
  if (!std::ranges::all_of(chosen, is_of_kernel))
    throw InputError("the SVM has chosen a DFA that its kernel lacks");
}

std::vector<double> Svm::decision_values(const Sample& sample, const Context& context) const {
  const std::size_t planes = biases.size();
  std::vector<double> values(sample.size() * planes);
  for (std::size_t place = 0; place < values.size(); ++place)
    values[place] = biases[place % planes];
  if (support.size() == 0 || sample.size() == 0) return values;
  Context seeded = context;
  seeded.seed = seed;
  const DistinctStrings distinct = distinct_strings(sample.strings(), 0, sample.size());
  const std::vector<double> sums = weighted_kernel_sums(Sample(sample.alphabet(), distinct.strings),
                                                        support, weights, kernel, chosen, seeded);
  for (std::size_t place = 0; place < values.size(); ++place) {
    values[place] += sums[distinct.places[place / planes] * planes + place % planes];
  }
  return values;
}

std::vector<Label> Svm::classify(const Sample& sample, const Context& context) const {
  const std::vector<double> values = decision_values(sample, context);
  std::vector<Label> labels(sample.size());
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const auto own = std::span(values).subspan(row * biases.size(), biases.size());
    labels[row] = own.size() == 1 ? label_of(own[0] > 0)
                                  : nth_label(std::ranges::max_element(own) - own.begin());
  }
  return labels;
}

}  // namespace nerode
