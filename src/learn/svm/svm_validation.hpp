#pragma once

#include <optional>

#include "learn/svm/svm_solver.hpp"
#include "nerode/learn/svm.hpp"

namespace nerode {

struct SvmSettings {
  KernelSpec kernel;
  double cost = 0;
  std::optional<double> accuracy = {};
  /// One fold's solution, which serves if there is no time left for a better one.
  std::optional<SvmSolution> trial = {};
  bool cut_short = false;
};

/// Chooses what the options leave open, by five-fold cross-validation. The strings are distinct,
/// so none is on both sides of a fold. If the context says to stop, gives the best so far.
SvmSettings choose_svm_settings(const Sample& distinct, const SvmOptions& options,
                                const Context& context);

}  // namespace nerode
