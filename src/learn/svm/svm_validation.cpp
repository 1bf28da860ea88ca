#include "learn/svm/svm_validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/parallel_for.hpp"
#include "learn/svm/svm_solver.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/kernel/gram.hpp"

namespace nerode {
namespace {

constexpr std::size_t kSvmFolds = 5;
constexpr std::size_t kSmallestSize = 2;
/// Each candidate is the mean of P_2 up to one of these.
constexpr std::array<std::size_t, 5> kLargestSizes = {2, 3, 4, 6, 10};
constexpr std::array<double, 5> kCosts = {1, 10, 100, 1000, 10000};
/// In strings visited by a solve. A tenfold C takes up to ten times as long, so past the first of
/// these it must have been gaining, and past the second it is not tried.
constexpr std::size_t kSlowSolve = 10'000'000;
constexpr std::size_t kTooSlowSolve = 200'000'000;

struct SvmCandidate {
  SvmSettings settings;
  std::vector<double> losses = {};  ///< Of each string, while held out.

  [[nodiscard]] double loss() const { return std::accumulate(losses.begin(), losses.end(), 0.0); }
  /// No error on so many strings leaves nothing to look for.
  [[nodiscard]] bool flawless() const { return losses.size() >= 200 && settings.accuracy == 1; }
};

/// Whether the gain over the same strings is well beyond chance.
bool clearly_better(const SvmCandidate& candidate, const SvmCandidate& usual) {
  double gain = 0;
  double squares = 0;
  for (std::size_t row = 0; row < usual.losses.size(); ++row) {
    const double own = usual.losses[row] - candidate.losses[row];
    gain += own;
    squares += own * own;
  }
  return gain > 2.5 * std::sqrt(squares);
}

SvmCandidate candidate_of(const KernelSpec& kernel, double cost, std::span<const double> margins) {
  const auto strings = static_cast<double>(margins.size());
  const auto right = std::ranges::count_if(margins, [](double margin) { return margin > 0; });
  SvmCandidate candidate{{kernel, cost, static_cast<double>(right) / strings}};
  // A ramp in place of the step from right to wrong breaks the ties of a small sample.
  const double slope = std::max(0.5, std::sqrt(strings) / 12);
  for (const double margin : margins)
    candidate.losses.push_back(std::clamp(0.5 - slope * margin, 0.0, 1.0));
  return candidate;
}

/// Tries the costs upward, for as long as they still change something in good time.
void try_costs(const Sample& sample, std::span<const float> matrix, const KernelSpec& kernel,
               std::span<const double> costs, const Context& context,
               std::vector<SvmCandidate>& candidates) {
  const SvmSolver solver(matrix, sample);
  const std::vector<std::size_t> folds = stratified_folds(sample.labels(), kSvmFolds);
  std::array<SvmSolution, kSvmFolds> solutions;
  std::vector<double> margins(sample.size());
  const auto hold_out = [&](std::size_t fold, double cost) {
    std::vector<std::size_t> training;
    std::vector<std::size_t> held_out;
    for (std::size_t row = 0; row < sample.size(); ++row)
      (folds[row] == fold ? held_out : training).push_back(row);
    solutions[fold] = solver.solve(training, cost, context);
    for (const std::size_t row : held_out) margins[row] = solver.margin(solutions[fold], row);
  };
  for (const double cost : costs) {
    parallel_for(kSvmFolds, sample.size() < 200 ? 1 : context.threads, [&](std::size_t fold) {
      if (cost == costs.front() || solutions[fold].bounded) hold_out(fold, cost);
    });
    SvmCandidate candidate = candidate_of(kernel, cost, margins);
    candidate.settings.trial = solutions.front();
    const bool gaining = cost == costs.front() || clearly_better(candidate, candidates.back());
    candidates.push_back(std::move(candidate));
    const std::size_t work = std::ranges::max_element(solutions, {}, &SvmSolution::work)->work;
    if (candidates.back().flawless() || work > (gaining ? kTooSlowSolve : kSlowSolve)) return;
  }
}

void try_kernels(const Sample& sample, const SvmOptions& options, KernelSpec kernel,
                 const Context& context, std::vector<SvmCandidate>& candidates) {
  const auto costs = options.cost ? std::span<const double>(&*options.cost, 1) : kCosts;
  std::vector<float> matrix(sample.size() * sample.size());
  if (options.universal || options.states) {
    gram(sample, sample, kernel, matrix, context);
    return try_costs(sample, matrix, kernel, costs, context, candidates);
  }
  // Each size is estimated once, and joins the mean of those before it.
  std::vector<float> added(matrix.size());
  std::size_t next = kSmallestSize;
  for (const std::size_t last : kLargestSizes) {
    kernel.states = StateRange{next, last};
    gram(sample, sample, kernel, added, context);
    const auto share =
        static_cast<float>(last + 1 - next) / static_cast<float>(last + 1 - kSmallestSize);
    for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] += share * (added[i] - matrix[i]);
    next = last + 1;
    kernel.states = StateRange{kSmallestSize, last};
    try_costs(sample, matrix, kernel, costs, context, candidates);
    if (candidates.back().flawless()) return;
  }
}

}  // namespace

SvmSettings choose_svm_settings(const Sample& distinct, const SvmOptions& options,
                                const Context& context) {
  SvmSettings usual{{.dfas = options.dfas}, options.cost.value_or(100)};
  if (options.universal) {
    usual.kernel.alphabet_size = std::max<std::size_t>(distinct.alphabet().size(), 1);
  } else {
    usual.kernel.states = options.states.value_or(StateRange{kSmallestSize, 6});
  }
  usual.kernel.check();
  const bool all_given = options.cost && (options.universal || options.states);
  std::size_t classes_to_split = 0;
  for (std::size_t number = 0; number < distinct.labelling().size(); ++number) {
    classes_to_split += distinct.count(nth_label(number)) >= 2 ? 1 : 0;
  }
  if (all_given || classes_to_split < 2) return usual;

  std::vector<SvmCandidate> candidates;
  try {
    try_kernels(distinct, options, usual.kernel, context, candidates);
  } catch (const Interrupted&) {
    usual.cut_short = true;
  }
  if (candidates.empty()) return usual;
  if (candidates.back().flawless()) return candidates.back().settings;
  // A small sample's folds are too noisy to overrule the usual sizes and a hard margin lightly.
  const SvmCandidate* standard = &candidates.back();
  for (const SvmCandidate& candidate : candidates) {
    if (candidate.settings.kernel.states == usual.kernel.states) standard = &candidate;
  }
  const SvmCandidate* chosen = standard;
  for (const SvmCandidate& candidate : candidates) {
    if (candidate.loss() < chosen->loss() && clearly_better(candidate, *standard))
      chosen = &candidate;
  }
  SvmSettings best = chosen->settings;
  best.cut_short = usual.cut_short;
  return best;
}

}  // namespace nerode
