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
  std::vector<double> weights;
  double bias = 0;
  /// Whether C holds any weight down. If not, a larger C gives the same solution.
  bool bounded = false;
  /// Roughly, iterations times strings. Unlike the time taken, it is the same in every run.
  std::size_t work = 0;
};

/// A kernel matrix as LIBSVM takes it, at 16 bytes an entry. Many threads may solve at once.
class SvmSolver {
 public:
  /// `matrix` is square, with a row for each label.
  SvmSolver(std::span<const float> matrix, std::vector<Label> labels);
  ~SvmSolver();

  /// Trains on some of the rows. Throws Interrupted if the context says to stop.
  [[nodiscard]] SvmSolution solve(std::span<const std::size_t> rows, double cost,
                                  const Context& context) const;
  [[nodiscard]] double decision_value(const SvmSolution& solution, std::size_t row) const;

 private:
  [[nodiscard]] svm_node* row_at(std::size_t row) const;

  std::vector<Label> labels_;
  std::unique_ptr<svm_node[]> nodes_;
};

}  // namespace nerode
