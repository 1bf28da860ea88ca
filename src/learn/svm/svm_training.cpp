#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "core/rounding.hpp"
#include "learn/svm/svm_solver.hpp"
#include "learn/svm/svm_validation.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/core/random.hpp"
#include "nerode/kernel/gram.hpp"
#include "nerode/learn/svm.hpp"

namespace nerode {
namespace {

using RowList = std::vector<std::size_t>;

constexpr std::size_t kValidationStrings = 2000;
constexpr std::size_t kFirstWorkingSet = 3000;
constexpr std::size_t kMaxSvmRounds = 30;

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
  return Sample(sample.alphabet(), std::move(vote.distinct.strings), std::move(vote.winners), {},
                sample.labelling())
      .select(order);
}

RowList rows_from(std::size_t first, std::size_t end) {
  RowList rows(end - first);
  std::ranges::iota(rows, first);
  return rows;
}

/// Trains on more strings than LIBSVM's matrix can hold.
class SvmTrainer {
 public:
  SvmTrainer(const Sample& sample, const SvmSettings& settings, std::size_t capacity,
             const Context& context)
      : sample_(sample),
        settings_(settings),
        capacity_(capacity),
        context_(context),
        best_(settings.trial) {}

  SvmResult train() {
    SvmResult result{
        .svm = {}, .validation_accuracy = settings_.accuracy, .cut_short = settings_.cut_short};
    try {
      if (!grow_working_set()) result.parts = average_parts();
    } catch (const Interrupted&) {
      if (!best_) throw;
      result.cut_short = true;
    }
    result.svm = svm_of(*best_);
    return result;
  }

 private:
  /// The solution's support is in rows of the whole sample.
  [[nodiscard]] SvmSolution solve(const RowList& rows) const {
    const SvmSolver solver = [&] {
      const Sample strings = sample_.select(rows);
      std::vector<float> matrix(rows.size() * rows.size());
      if (!rows.empty()) gram(strings, strings, settings_.kernel, matrix, context_);
      return SvmSolver(matrix, strings);
    }();
    SvmSolution solution = solver.solve(rows_from(0, rows.size()), settings_.cost, context_);
    for (std::size_t& row : solution.support) row = rows[row];
    return solution;
  }

  [[nodiscard]] Svm svm_of(const SvmSolution& solution) const {
    return {settings_.kernel, context_.seed,  settings_.cost, sample_.select(solution.support),
            solution.weights, solution.biases};
  }

  [[nodiscard]] RowList all_but(const RowList& rows) const {
    std::vector<bool> listed(sample_.size());
    for (const std::size_t row : rows) listed[row] = true;
    RowList others = rows_from(0, sample_.size());
    std::erase_if(others, [&](std::size_t row) { return listed[row]; });
    return others;
  }

  /// Solves on a part, then adds the strings that miss its margin, until none does: the solution
  /// is then that of the whole sample. False if the support strings will not fit.
  bool grow_working_set() {
    RowList working = rows_from(0, std::min({sample_.size(), kFirstWorkingSet, capacity_}));
    for (std::size_t round = 0; round < kMaxSvmRounds; ++round) {
      best_ = solve(working);
      if (working.size() == sample_.size()) return true;
      const std::vector<double> values = svm_of(*best_).decision_values(sample_, context_);
      const auto margin = [&](std::size_t row) {
        double least = HUGE_VAL;
        for (std::size_t plane = 0; plane < planes_; ++plane) {
          least = std::min(least, side_of(sample_.labels()[row], plane, planes_) *
                                      values[row * planes_ + plane]);
        }
        return least;
      };
      RowList missing = all_but(working);
      std::erase_if(missing, [&](std::size_t row) { return margin(row) >= 1 - 2 * kSvmTolerance; });
      if (missing.empty()) return true;
      const std::size_t support = best_->support.size();
      context_.inform(
          fmt::format("svm: {} support strings; {} more miss the margin", support, missing.size()));
      if (support + missing.size() / 2 >= capacity_ && sample_.size() > capacity_) return false;

      const std::size_t wanted = support + missing.size();
      const std::size_t size = std::min({wanted * 2, capacity_, sample_.size()});
      working = best_->support;
      missing.resize(std::min(missing.size(), size - support));
      working.append_range(missing);
      // Strings near the margin join too, or they would come and go for many rounds.
      RowList nearest = all_but(working);
      std::ranges::stable_sort(nearest, {}, margin);
      nearest.resize(size - working.size());
      working.append_range(nearest);
    }
    return false;
  }

  std::size_t average_parts() {
    const std::size_t parts = divide_up(sample_.size(), capacity_);
    const auto share = 1 / static_cast<double>(parts);
    SvmSolution mean;
    mean.biases.resize(planes_);
    for (std::size_t part = 0; part < parts; ++part) {
      context_.inform(fmt::format("svm: training on part {} of {}", part + 1, parts));
      const SvmSolution own =
          solve(rows_from(sample_.size() * part / parts, sample_.size() * (part + 1) / parts));
      mean.support.append_range(own.support);
      for (const double weight : own.weights) mean.weights.push_back(weight * share);
      for (std::size_t plane = 0; plane < planes_; ++plane)
        mean.biases[plane] += own.biases[plane] * share;
    }
    best_ = std::move(mean);
    return parts;
  }

  const Sample& sample_;
  std::size_t planes_ = planes_for(sample_.labelling());
  const SvmSettings& settings_;
  std::size_t capacity_;
  const Context& context_;
  std::optional<SvmSolution> best_;
};

}  // namespace

SvmResult train_svm(const Sample& sample, const SvmOptions& options, const Context& context) {
  require_classes(sample, "an SVM");
  if (options.universal && options.states) {
    throw InputError("‹states› does not apply to ‹kernel universal›, which takes every size");
  }
  if (options.cost && !(*options.cost > 0)) throw InputError("‹cost› must be positive");
  if (options.working_set < 4) throw InputError("‹working-set› must be at least 4");
  const Sample distinct = distinct_shuffled(sample, context.seed);
  const std::size_t validated =
      std::min({distinct.size(), kValidationStrings, options.working_set});
  const bool has_deadline = context.deadline != Clock::time_point::max();
  const SvmSettings settings = choose_svm_settings(
      distinct.select(rows_from(0, validated)), options,
      has_deadline ? context.limited_to(-seconds_since(context.deadline) / 2) : context);
  return SvmTrainer(distinct, settings, options.working_set, context).train();
}

}  // namespace nerode
