#include "learn/svm/svm_trial.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nerode {

SvmTrial::SvmTrial(SvmSettings tried, std::span<const double> margins)
    : settings(std::move(tried)) {
  const auto strings = static_cast<double>(margins.size());
  const auto right = std::ranges::count_if(margins, [](double margin) { return margin > 0; });
  settings.accuracy = static_cast<double>(right) / strings;
  // A ramp in place of the step from right to wrong breaks the ties of a small sample.
  const double slope = std::max(0.5, std::sqrt(strings) / 12);
  for (const double margin : margins) losses.push_back(std::clamp(0.5 - slope * margin, 0.0, 1.0));
}

double SvmTrial::loss() const { return std::accumulate(losses.begin(), losses.end(), 0.0); }

double SvmTrial::lead_over(const SvmTrial& other) const {
  double gain = 0;
  double squares = 0;
  for (std::size_t row = 0; row < losses.size(); ++row) {
    const double own = other.losses[row] - losses[row];
    gain += own;
    squares += own * own;
  }
  return squares == 0 ? 0 : gain / std::sqrt(squares);
}

KernelSpec kernel_for(Prior prior, const SvmOptions& options, const Sample& sample) {
  KernelSpec kernel{.dfas = options.dfas,
                    .alphabet_size = std::max(sample.alphabet().size(), 1UZ),
                    .prior = prior};
  if (!options.universal) kernel.states = options.states.value_or(usual_sizes(prior));
  kernel.check();
  return kernel;
}

std::vector<Prior> priors_to_try(std::vector<Prior> order, const SvmOptions& options) {
  if (options.prior) return {*options.prior};
  if (options.universal || (options.states && options.states->last > kMaxPatternStates))
    return {Prior::uniform};
  return order;
}

}  // namespace nerode
