#include "merge/posterior/posterior.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace nerode::merge {
namespace {

constexpr std::size_t kPriorSizes = 8;
constexpr double kPriorSizesAnOctave = 4;

}  // namespace

Posterior::Posterior(const Tree& tree, double fewest_states) : fewest_states_(fewest_states) {
  std::vector<double> counts(tree.sample().labelling().size(), 1);
  for (Node node = kRoot; node < tree.cells().size(); ++node) {
    if (const Label label = tree.nodes().label(node); label != Label::unknown)
      ++counts[number_of(label)];
  }
  const double all = std::accumulate(counts.begin(), counts.end(), 0.0);
  for (const double count : counts) {
    worth_.push_back(static_cast<Evidence>(std::ceil(std::log2(all / count) * kEvidencePerBit)));
  }
}

// For one N it is N! / (N - k)! / N^(decisions + 1), here by Stirling's formula.
double Posterior::prior(std::size_t reds, std::size_t decisions) const {
  const auto k = static_cast<double>(reds);
  const double first =
      std::max(0.0, std::ceil(kPriorSizesAnOctave * std::log2(k / fewest_states_)));
  std::array<double, kPriorSizes> logs{};
  for (std::size_t i = 0; i < kPriorSizes; ++i) {
    const double n =
        fewest_states_ * std::exp2((first + static_cast<double>(i)) / kPriorSizesAnOctave);
    logs[i] = (n + 0.5) * std::log(n + 0.5) - (n - k + 0.5) * std::log(n - k + 0.5) - k -
              static_cast<double>(decisions + 1) * std::log(n);
  }
  const double highest = std::ranges::max(logs);
  double sum = 0;
  for (const double term : logs) sum += std::exp(term - highest);
  return (highest + std::log(sum / kPriorSizes)) / std::numbers::ln2;
}

}  // namespace nerode::merge
