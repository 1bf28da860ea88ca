#include "learn/svm/svm_validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel_for.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/kernel/gram.hpp"

namespace nerode {
namespace {

constexpr std::size_t kSvmFolds = 5;
constexpr std::size_t kSmallestSize = 2;
/// Under `uniform`, each trial is the mean of P_2 up to one of these.
constexpr std::array<std::size_t, 5> kLargestSizes = {2, 3, 4, 6, 10};
constexpr std::array<double, 5> kCosts = {1, 10, 100, 1000, 10000};
constexpr SolveLimits kFoldLimits = {.tolerance = 0.02, .work = 2e6, .passes = 30};
/// In standard errors.
constexpr double kClearLead = 2.5;

/// Tries the costs upward, for as long as they change something and do no clear harm.
void try_costs(const Sample& sample, std::span<const float> matrix, const KernelSpec& kernel,
               std::span<const double> costs, const Context& context,
               std::vector<SvmTrial>& trials) {
  const MatrixSpace space(matrix, sample.size());
  const SvmSolver solver(space, sample);
  const std::vector<std::size_t> folds = stratified_folds(sample.labels(), kSvmFolds);
  std::array<SvmSolution, kSvmFolds> solutions;
  std::vector<double> margins(sample.size());
  Context alone = context;
  alone.threads = 1;
  const auto hold_out = [&](std::size_t fold, double cost) {
    RowList training;
    RowList held_out;
    for (std::size_t row = 0; row < sample.size(); ++row)
      (folds[row] == fold ? held_out : training).push_back(row);
    solutions[fold] = solver.solve(training, cost, kFoldLimits, std::move(solutions[fold]), alone);
    const std::vector<double> own = solver.margins(solutions[fold], held_out);
    for (std::size_t i = 0; i < held_out.size(); ++i) margins[held_out[i]] = own[i];
  };
  for (const double cost : costs) {
    parallel_for(kSvmFolds, sample.size() < 200 ? 1 : context.threads, [&](std::size_t fold) {
      if (cost == costs.front() || std::ranges::any_of(solutions[fold], &SvmPlane::bounded))
        hold_out(fold, cost);
    });
    if (context.should_stop()) throw Interrupted();
    SvmTrial trial({.kernel = kernel, .cost = cost, .start = solutions.front()}, margins);
    if (cost != costs.front() && trials.back().lead_over(trial) > kClearLead) return;
    if (trials.emplace_back(std::move(trial)).flawless()) return;
  }
}

void try_kernels(const Sample& sample, const SvmOptions& options, KernelSpec kernel,
                 const Context& context, std::vector<SvmTrial>& trials) {
  const auto costs = options.cost ? std::span<const double>(&*options.cost, 1) : kCosts;
  std::vector<float> matrix(sample.size() * sample.size());
  if (options.universal || options.states || kernel.prior != Prior::uniform) {
    gram(sample, sample, kernel, matrix, context);
    return try_costs(sample, matrix, kernel, costs, context, trials);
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
    try_costs(sample, matrix, kernel, costs, context, trials);
    if (trials.back().flawless()) return;
  }
}

}  // namespace

SvmSettings validate_whole_kernels(const Sample& distinct, const SvmOptions& options,
                                   const Context& context) {
  const std::vector priors = priors_to_try({Prior::uniform, Prior::motif, Prior::sticky}, options);
  SvmSettings usual{kernel_for(priors.front(), options, distinct), options.cost.value_or(100)};
  const bool all_given = options.cost && priors.size() == 1 &&
                         (options.universal || options.states || priors.front() != Prior::uniform);
  std::size_t classes_to_split = 0;
  for (std::size_t number = 0; number < distinct.labelling().size(); ++number) {
    classes_to_split += distinct.count(nth_label(number)) >= 2 ? 1 : 0;
  }
  if (all_given || classes_to_split < 2) return usual;

  std::vector<SvmTrial> trials;
  try {
    for (const Prior prior : priors) {
      try_kernels(distinct, options, kernel_for(prior, options, distinct), context, trials);
      if (trials.back().flawless()) return trials.back().settings;
    }
  } catch (const Interrupted&) {
    usual.cut_short = true;
  }
  if (trials.empty()) return usual;
  // A small sample's folds are too noisy to overrule the usual kernel and a hard margin lightly.
  const SvmTrial* standard = &trials.back();
  for (const SvmTrial& trial : trials) {
    const KernelSpec& kernel = trial.settings.kernel;
    if (kernel.states == usual.kernel.states && kernel.prior == usual.kernel.prior)
      standard = &trial;
  }
  const SvmTrial* chosen = standard;
  for (const SvmTrial& trial : trials) {
    if (trial.loss() < chosen->loss() && trial.lead_over(*standard) > kClearLead) chosen = &trial;
  }
  SvmSettings best = chosen->settings;
  best.cut_short = usual.cut_short;
  return best;
}

}  // namespace nerode
