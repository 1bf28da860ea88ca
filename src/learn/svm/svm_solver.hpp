#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "learn/svm/kernel_space.hpp"
#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

using RowList = std::vector<std::size_t>;
RowList rows_from(std::size_t first, std::size_t end);

/// 1 for the class that a plane stands for, and -1 for the others.
inline double side_of(Label label, std::size_t plane, std::size_t planes) {
  return label == (planes == 1 ? Label::positive : nth_label(plane)) ? 1 : -1;
}

struct SvmPlane {
  std::vector<double> weights;  ///< For each row of the space. They add up to 0.
  double bias = 0;
  /// Whether C holds any weight down. If not, a larger C gives the same solution.
  bool bounded = false;
  bool stopped = false;  ///< By the context.
};
using SvmSolution = std::vector<SvmPlane>;

/// The rows that have a weight in any plane.
RowList support_of(const SvmSolution& solution);

/// When a solve ends.
struct SolveLimits {
  double tolerance;  ///< No string misses its margin by more.
  /// Or else it has done this much of KernelSpace::work_a_step for a plane, and this many passes.
  double work;
  std::size_t passes;
};

/// Solves the dual of the C-SVM by coordinate descent with shrinking (Hsieh and others, 2008). The
/// bias is the multiplier of an augmented Lagrangian. A string's C is scaled by its weight.
class SvmSolver {
 public:
  /// The space has a row for each string of the sample. It refers to both.
  SvmSolver(const KernelSpace& space, const Sample& sample);

  /// Trains on some of the rows, from an earlier solution for some of them or from nothing. If the
  /// context says to stop, it gives what it has.
  [[nodiscard]] SvmSolution solve(std::span<const std::size_t> rows, double cost,
                                  const SolveLimits& limits, SvmSolution start,
                                  const Context& context) const;
  /// How far each row's class is ahead of the best other one; below 0 if it is behind.
  [[nodiscard]] std::vector<double> margins(const SvmSolution& solution,
                                            std::span<const std::size_t> rows) const;

 private:
  class Descent;
  [[nodiscard]] std::vector<double> sum_of(std::span<const double> weights) const;

  const KernelSpace& space_;
  const Sample& sample_;
  std::size_t planes_;
  /// The kernel of each string with the strings' mean, and of that with itself. Descent is slow
  /// unless the kernel is centred.
  std::vector<double> with_mean_;
  double mean_with_mean_ = 0;
};

}  // namespace nerode
