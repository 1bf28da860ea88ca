#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "learn/svm/svm_selection.hpp"
#include "learn/svm/svm_validation.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/core/random.hpp"
#include "nerode/kernel/gram.hpp"
#include "nerode/learn/svm.hpp"

namespace nerode {
namespace {

/// With fewer strings, chance would choose the DFAs.
constexpr std::size_t kStringsToSelect = 50;
constexpr std::size_t kFewestToHoldOut = 10;
constexpr std::size_t kValidationStrings = 2000;
/// A matrix of more strings is slower than features.
constexpr std::size_t kMatrixStrings = 4000;
constexpr std::size_t kMostSpaceBytes = std::size_t{1} << 33;
constexpr SolveLimits kLastLimits = {.tolerance = 1e-3, .work = 1e8, .passes = 20};

/// For each distinct string, of its repeats that have the winning label.
std::vector<double> mean_weights(const Sample& sample, const Vote& vote) {
  std::vector<double> means(vote.winners.size());
  std::vector<double> repeats(means.size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] != vote.winner_at(row) || sample.weight(row) == 0) continue;
    const std::size_t place = vote.distinct.places[row];
    means[place] += (sample.weight(row) - means[place]) / ++repeats[place];
  }
  return means;
}

/// Each string once, with the label of its vote, in an order that does not depend on the file's.
/// Every prefix holds the classes in proportion, and at least two of each where there are two.
Sample distinct_shuffled(const Sample& sample, std::uint64_t seed) {
  Vote vote = vote_on_labels(sample);
  std::vector<RowList> classes(sample.labelling().size());
  for (std::size_t row = 0; row < vote.winners.size(); ++row) {
    if (vote.winners[row] != Label::unknown) classes[number_of(vote.winners[row])].push_back(row);
  }
  Random random(seed, "svm order");
  std::vector<std::pair<double, std::size_t>> placed;
  for (RowList& rows : classes) {
    random.shuffle(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      placed.emplace_back(i < 2 ? 0 : static_cast<double>(i) / static_cast<double>(rows.size()),
                          rows[i]);
    }
  }
  std::ranges::sort(placed);
  RowList order;
  for (const auto& place : placed) order.push_back(place.second);
  const std::vector<double> weights = mean_weights(sample, vote);
  Sample distinct(sample.alphabet(), std::move(vote.distinct.strings), std::move(vote.winners), {},
                  sample.labelling());
  distinct.weigh(weights);
  return distinct.select(order);
}

bool has_features(const SvmOptions& options) {
  return !options.universal &&
         (!options.states || options.states->last <= FeatureSpace::kMostStates);
}

void check_options(const SvmOptions& options) {
  if (options.universal && options.states)
    throw InputError("‹states› does not apply to ‹kernel universal›, which takes every size");
  if (options.universal && options.prior.value_or(Prior::uniform) != Prior::uniform)
    throw InputError("‹kernel universal› has only ‹prior uniform›");
  if (options.select == true && !has_features(options)) {
    throw InputError(fmt::format("‹select› needs ‹kernel mean› and at most {} ‹states›",
                                 FeatureSpace::kMostStates));
  }
  if (options.cost && !(*options.cost > 0)) throw InputError("‹cost› must be positive");
}

void check_space(std::size_t strings, std::size_t bytes_a_string) {
  if (strings * bytes_a_string <= kMostSpaceBytes) return;
  throw InputError(
      fmt::format("this SVM would need {} GB for {} strings; the limit is {}. Leave out ‹kernel›, "
                  "‹states› and ‹select›",
                  strings * bytes_a_string >> 30, strings, kMostSpaceBytes >> 30));
}

SvmSolution solve_on_all(const Sample& sample, const SvmSettings& settings, bool by_matrix,
                         const Context& context) {
  const auto solve_in = [&](const KernelSpace& space) {
    context.throw_if_stop_requested();
    return SvmSolver(space, sample)
        .solve(rows_from(0, sample.size()), settings.cost, kLastLimits, settings.start, context);
  };
  if (!settings.chosen.empty())
    return solve_in(FeatureSpace(sample, settings.kernel, settings.chosen, context));
  if (!by_matrix) {
    const std::vector<DfaId> dfas = dfas_of(settings.kernel);
    check_space(sample.size(), dfas.size());
    return solve_in(FeatureSpace(sample, settings.kernel, dfas, context));
  }
  std::vector<float> matrix(sample.size() * sample.size());
  if (!matrix.empty()) gram(sample, sample, settings.kernel, matrix, context);
  return solve_in(MatrixSpace(matrix, sample.size()));
}

Svm svm_of(const Sample& sample, const SvmSettings& settings, const SvmSolution& solution,
           std::uint64_t seed) {
  Svm svm{.kernel = settings.kernel,
          .seed = seed,
          .cost = settings.cost,
          .biases = {},
          .chosen = settings.chosen};
  const RowList rows = support_of(solution);
  svm.support = sample.select(rows);
  for (const std::size_t row : rows) {
    for (const SvmPlane& plane : solution) svm.weights.push_back(plane.weights[row]);
  }
  for (const SvmPlane& plane : solution) svm.biases.push_back(plane.bias);
  return svm;
}

}  // namespace

SvmResult train_svm(const Sample& sample, const SvmOptions& options, const Context& context) {
  require_classes(sample, "an SVM");
  check_options(options);
  const Sample distinct = distinct_shuffled(sample, context.seed);
  const std::size_t size = distinct.size();
  const bool by_matrix = size <= kMatrixStrings || !has_features(options);
  if (by_matrix) check_space(size, size * sizeof(float));
  const bool has_deadline = context.deadline != Clock::time_point::max();
  const Context choosing =
      has_deadline ? context.limited_to(-seconds_since(context.deadline) * 0.7) : context;
  const bool select = size >= kFewestToHoldOut && has_features(options) &&
                      options.select.value_or(size >= kStringsToSelect);
  const SvmSettings settings =
      select ? select_dfas(distinct, options, choosing)
             : validate_whole_kernels(
                   distinct.select(rows_from(0, std::min(size, kValidationStrings))), options,
                   choosing);
  SvmSolution solution;
  try {
    solution = solve_on_all(distinct, settings, by_matrix, context);
  } catch (const Interrupted&) {
    if (settings.start.empty()) throw;
  }
  const bool stopped = solution.empty() || std::ranges::any_of(solution, &SvmPlane::stopped);
  if (solution.empty()) solution = settings.start;
  return {svm_of(distinct, settings, solution, context.seed), settings.accuracy,
          stopped || settings.cut_short};
}

}  // namespace nerode
