#include "learn/svm/svm_solver.hpp"

#include <svm.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "nerode/learn/svm.hpp"

namespace nerode {
namespace {

/// LIBSVM's only callback is the one that prints a dot every so many iterations. It takes no
/// argument of ours, so each thread keeps the solve that it is in.
struct RunningSolve {
  const Context* context = nullptr;
  Clock::time_point start = {};
  std::size_t dots = 0;
};
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): constinit rules that out.
constinit thread_local RunningSolve running_solve;

void on_libsvm_output(const char* text) {
  if (running_solve.context == nullptr || text[0] != '.') return;
  ++running_solve.dots;
  // Unwinding through LIBSVM loses its few arrays of one number a string, so short solves finish.
  if (seconds_since(running_solve.start) > 0.5 && running_solve.context->should_stop()) {
    running_solve = {};
    throw Interrupted();
  }
}

svm_parameter parameters_for(double cost) {
  svm_parameter parameters{};
  parameters.svm_type = C_SVC;
  parameters.kernel_type = PRECOMPUTED;
  parameters.cache_size = 300;
  parameters.eps = kSvmTolerance;
  parameters.C = cost;
  parameters.shrinking = 1;
  return parameters;
}

}  // namespace

SvmSolver::SvmSolver(std::span<const float> matrix, const Sample& sample)
    : labels_(sample.labels()),
      planes_(planes_for(sample.labelling())),
      nodes_(std::make_unique_for_overwrite<svm_node[]>(labels_.size() * (labels_.size() + 2))) {
  const std::size_t size = labels_.size();
  for (std::size_t row = 0; row < size; ++row) {
    svm_node* const nodes = row_at(row);
    nodes[0] = {0, static_cast<double>(row + 1)};
    for (std::size_t column = 0; column < size; ++column) {
      nodes[column + 1] = {static_cast<int>(column + 1), matrix[row * size + column]};
    }
    nodes[size + 1] = {-1, 0};
  }
}

SvmSolver::~SvmSolver() = default;

svm_node* SvmSolver::row_at(std::size_t row) const { return &nodes_[row * (labels_.size() + 2)]; }

SvmSolution SvmSolver::solve(std::span<const std::size_t> rows, double cost,
                             const Context& context) const {
  SvmSolution all;
  std::map<std::size_t, std::size_t> place_of_row;
  for (std::size_t plane = 0; plane < planes_; ++plane) {
    const SvmSolution own = solve_plane(plane, rows, cost, context);
    for (std::size_t i = 0; i < own.support.size(); ++i) {
      const auto [place, added] = place_of_row.try_emplace(own.support[i], all.support.size());
      if (added) all.support.push_back(own.support[i]);
      all.weights.resize(all.support.size() * planes_);
      all.weights[place->second * planes_ + plane] = own.weights[i];
    }
    all.biases.push_back(own.biases[0]);
    all.bounded = all.bounded || own.bounded;
    all.work = std::max(all.work, own.work);
  }
  return all;
}

SvmSolution SvmSolver::solve_plane(std::size_t plane, std::span<const std::size_t> rows,
                                   double cost, const Context& context) const {
  if (context.should_stop()) throw Interrupted();
  std::vector<double> classes;
  std::vector<svm_node*> nodes;
  for (const std::size_t row : rows) {
    classes.push_back(side_of(labels_[row], plane, planes_));
    nodes.push_back(row_at(row));
  }
  SvmSolution solution;
  if (std::ranges::adjacent_find(classes, std::not_equal_to()) == classes.end()) {
    solution.biases = {classes.empty() ? -1 : classes.front()};
    return solution;
  }

  static std::once_flag redirected;
  std::call_once(redirected, svm_set_print_string_function, on_libsvm_output);
  const svm_problem problem{static_cast<int>(rows.size()), classes.data(), nodes.data()};
  const svm_parameter parameters = parameters_for(cost);
  if (const char* fault = svm_check_parameter(&problem, &parameters)) {
    throw std::invalid_argument(std::string("LIBSVM: ") + fault);
  }
  running_solve = {&context, Clock::now()};
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &parameters));
  const std::size_t iterations_a_dot = std::min<std::size_t>(rows.size(), 1000);
  solution.work = std::exchange(running_solve, {}).dots * iterations_a_dot * rows.size();

  const double sign = model->label[0];  // A positive decision value means LIBSVM's first class.
  solution.biases = {-sign * model->rho[0]};
  for (int i = 0; i < model->l; ++i) {
    solution.support.push_back(rows[model->sv_indices[i] - 1]);
    solution.weights.push_back(sign * model->sv_coef[0][i]);
    solution.bounded = solution.bounded || std::abs(solution.weights.back()) >= cost;
  }
  return solution;
}

double SvmSolver::margin(const SvmSolution& solution, std::size_t row) const {
  const svm_node* const entries = row_at(row) + 1;
  const auto value_of = [&](std::size_t plane) {
    double value = solution.biases[plane];
    for (std::size_t i = 0; i < solution.support.size(); ++i) {
      value += solution.weights[i * planes_ + plane] * entries[solution.support[i]].value;
    }
    return value;
  };
  if (planes_ == 1) return side_of(labels_[row], 0, 1) * value_of(0);
  double rival = -HUGE_VAL;
  for (std::size_t plane = 0; plane < planes_; ++plane) {
    if (nth_label(plane) != labels_[row]) rival = std::max(rival, value_of(plane));
  }
  return (value_of(number_of(labels_[row])) - rival) / 2;
}

}  // namespace nerode
