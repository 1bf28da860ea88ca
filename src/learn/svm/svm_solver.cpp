#include "learn/svm/svm_solver.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/parallel_for.hpp"
#include "nerode/core/random.hpp"
#include "nerode/learn/svm.hpp"

namespace nerode {

RowList rows_from(std::size_t first, std::size_t end) {
  RowList rows(end - first);
  std::ranges::iota(rows, first);
  return rows;
}

RowList support_of(const SvmSolution& solution) {
  RowList rows;
  for (std::size_t row = 0; row < solution[0].weights.size(); ++row) {
    if (std::ranges::any_of(solution, [&](const SvmPlane& own) { return own.weights[row] != 0; }))
      rows.push_back(row);
  }
  return rows;
}

/// One plane's.
class SvmSolver::Descent {
 public:
  Descent(const SvmSolver& solver, std::size_t plane, std::span<const std::size_t> rows,
          double cost, SvmPlane start)
      : solver_(solver), size_(solver.sample_.size()) {
    start.weights.resize(size_);
    double all_costs = 0;
    for (const std::size_t row : rows) {
      const double bound = side_of(solver.sample_.labels()[row], plane, solver.planes_) * cost *
                           solver.sample_.weight(row);
      const double with_mean = solver.with_mean_[row];
      const Variable& own = variables_.emplace_back(
          row, std::clamp(start.weights[row], std::min(bound, 0.0), std::max(bound, 0.0)), bound,
          with_mean, solver.space_.own(row) - 2 * with_mean + solver.mean_with_mean_);
      start.weights[row] = own.weight;
      balance_ += own.weight;
      sum_with_mean_ += own.weight * with_mean;
      penalty_ += own.curvature / static_cast<double>(4 * rows.size());
      all_costs += std::abs(bound);
    }
    penalty_ = std::max({penalty_, 1 / all_costs, kLeastPenalty});
    sum_ = solver.sum_of(start.weights);
    offset_ = start.bias + sum_with_mean_;
  }

  SvmPlane run(const SolveLimits& limits, const Context& context) {
    const auto is_positive = [](const Variable& one) { return one.bound > 0; };
    const std::size_t positives = std::ranges::count_if(variables_, is_positive);
    if (positives == 0 || positives == variables_.size())
      return {std::vector<double>(size_), positives == 0 ? -1.0 : 1.0};

    const double most_steps =
        std::max(limits.work / static_cast<double>(solver_.space_.work_a_step() + kWorkOfAStep),
                 static_cast<double>(limits.passes * variables_.size()));
    Random random(context.seed, "svm passes");
    std::span active(variables_);
    double slack = HUGE_VAL;
    std::size_t whole_at = 0;
    while (static_cast<double>(steps_) < most_steps && !stopped_) {
      const bool whole = active.size() == variables_.size();
      if (whole) whole_at = steps_;
      random.shuffle(active);
      slack = pass(active, slack, context);
      offset_ += penalty_ * balance_;
      const bool converged = std::max(slack, std::abs(penalty_ * balance_)) < limits.tolerance;
      if (converged && whole) break;
      if (converged || active.empty() || steps_ > whole_at + kStepsShrunk * variables_.size())
        active = variables_;
    }
    return plane();
  }

 private:
  struct Variable {
    std::size_t row;
    double weight;
    double bound;  ///< The weight lies between it and 0.
    double with_mean;
    double curvature;
  };

  /// Drops those that are held at a bound by more than `slack`. Gives the worst miss.
  double pass(std::span<Variable>& active, double slack, const Context& context) {
    const KernelSpace& space = solver_.space_;
    double worst = 0;
    std::size_t kept = 0;
    for (std::size_t place = 0; place < active.size(); ++place) {
      if (steps_++ % kStepsAPoll == 0 && context.should_stop()) {
        stopped_ = true;
        break;
      }
      if (place + kAhead < active.size()) space.expect(active[place + kAhead].row);
      Variable& own = active[place];
      const double value = space.value(own.row, sum_) - sum_with_mean_ + offset_ +
                           balance_ * (solver_.mean_with_mean_ - own.with_mean + penalty_);
      const double miss = std::copysign(1.0, own.bound) - value;
      const double weight = std::clamp(own.weight + miss / (own.curvature + penalty_),
                                       std::min(own.bound, 0.0), std::max(own.bound, 0.0));
      if (const double change = weight - own.weight; change != 0) {
        space.add(own.row, change, sum_);
        own.weight = weight;
        balance_ += change;
        sum_with_mean_ += change * own.with_mean;
        worst = std::max(worst, std::abs(miss));
      } else if (std::abs(miss) > slack) {
        continue;
      }
      std::swap(active[kept++], own);
    }
    active = active.first(kept);
    return worst;
  }

  /// The heavier side is scaled to balance the other, so that the kernel needs no centring.
  [[nodiscard]] SvmPlane plane() const {
    std::array<double, 2> sides{};
    for (const Variable& own : variables_) sides.at(own.bound > 0 ? 1 : 0) += std::abs(own.weight);
    const double lighter = std::ranges::min(sides);
    SvmPlane plane{std::vector<double>(size_), offset_, false, stopped_};
    for (const Variable& own : variables_) {
      if (own.weight == 0) continue;
      plane.bounded = plane.bounded || own.weight == own.bound;
      plane.weights[own.row] = own.weight * (lighter / sides.at(own.bound > 0 ? 1 : 0));
      plane.bias -= plane.weights[own.row] * own.with_mean;
    }
    return plane;
  }

  static constexpr double kLeastPenalty = 1e-6;
  static constexpr std::size_t kWorkOfAStep = 60;
  static constexpr std::size_t kStepsAPoll = 1024;
  static constexpr std::size_t kAhead = 3;
  static constexpr std::size_t kStepsShrunk = 4;  ///< For each variable, before all are seen again.

  const SvmSolver& solver_;
  std::size_t size_;
  std::vector<Variable> variables_;
  std::vector<double> sum_;
  double balance_ = 0;  ///< The sum of the weights.
  double sum_with_mean_ = 0;
  double penalty_ = 0;  ///< On the square of the balance.
  double offset_ = 0;   ///< The bias under the centred kernel.
  std::size_t steps_ = 0;
  bool stopped_ = false;
};

SvmSolver::SvmSolver(const KernelSpace& space, const Sample& sample)
    : space_(space), sample_(sample), planes_(planes_for(sample.labelling())) {
  const std::size_t some = std::min(sample.size(), 1024UZ);
  const std::vector<double> mean = sum_of(std::vector(some, 1 / static_cast<double>(some)));
  for (std::size_t row = 0; row < sample.size(); ++row) {
    with_mean_.push_back(space.value(row, mean));
    if (row < some) mean_with_mean_ += with_mean_.back() / static_cast<double>(some);
  }
}

std::vector<double> SvmSolver::sum_of(std::span<const double> weights) const {
  std::vector<double> sum(space_.width());
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if (weights[row] != 0) space_.add(row, weights[row], sum);
  }
  return sum;
}

SvmSolution SvmSolver::solve(std::span<const std::size_t> rows, double cost,
                             const SolveLimits& limits, SvmSolution start,
                             const Context& context) const {
  start.resize(planes_);
  parallel_for(planes_, context.threads, [&](std::size_t plane) {
    start[plane] = Descent(*this, plane, rows, cost, std::move(start[plane])).run(limits, context);
  });
  return start;
}

std::vector<double> SvmSolver::margins(const SvmSolution& solution,
                                       std::span<const std::size_t> rows) const {
  std::vector<double> own(rows.size());
  std::vector<double> rivals(rows.size(), -HUGE_VAL);
  for (std::size_t plane = 0; plane < planes_; ++plane) {
    const std::vector<double> sum = sum_of(solution[plane].weights);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double value = space_.value(rows[i], sum) + solution[plane].bias;
      const double side = side_of(sample_.labels()[rows[i]], plane, planes_);
      if (planes_ == 1 || side > 0) own[i] = side * value;
      if (planes_ == 1 || side < 0) rivals[i] = std::max(rivals[i], -side * value);
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) own[i] = (own[i] - rivals[i]) / 2;
  return own;
}

}  // namespace nerode
