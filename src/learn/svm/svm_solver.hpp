#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"

struct svm_node;  // NOLINT(readability-identifier-naming): LIBSVM's name.

namespace nerode {

/// LIBSVM stops when no string misses its margin by more than this.
inline constexpr double kSvmTolerance = 1e-3;

struct SvmSolution {
  std::vector<std::size_t> support;  ///< Rows of the matrix.
  std::vector<double> weights;       ///< [support][plane]
  std::vector<double> biases;
  /// Whether C holds any weight down. If not, a larger C gives the same solution.
  bool bounded = false;
  /// Roughly, iterations times strings. Unlike the time taken, it is the same in every run.
  std::size_t work = 0;
};

/// 1 for the class that a plane stands for, and -1 for the others.
inline double side_of(Label label, std::size_t plane, std::size_t planes) {
  return label == (planes == 1 ? Label::positive : nth_label(plane)) ? 1 : -1;
}

/// A kernel matrix as LIBSVM takes it, at 16 bytes an entry. Many threads may solve at once.
class SvmSolver {
 public:
  /// `matrix` is square, with a row for each string of the sample.
  SvmSolver(std::span<const float> matrix, const Sample& sample);
  ~SvmSolver();

  /// Trains on some of the rows. Throws Interrupted if the context says to stop.
  [[nodiscard]] SvmSolution solve(std::span<const std::size_t> rows, double cost,
                                  const Context& context) const;
  /// How far the row's class is ahead of the best other one; below 0 if it is behind.
  [[nodiscard]] double margin(const SvmSolution& solution, std::size_t row) const;

 private:
  [[nodiscard]] SvmSolution solve_plane(std::size_t plane, std::span<const std::size_t> rows,
                                        double cost, const Context& context) const;
  [[nodiscard]] svm_node* row_at(std::size_t row) const;

  std::vector<Label> labels_;
  std::size_t planes_;
  std::unique_ptr<svm_node[]> nodes_;
};

}  // namespace nerode
