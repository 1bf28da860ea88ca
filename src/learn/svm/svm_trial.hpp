#pragma once

#include <optional>
#include <span>
#include <vector>

#include "learn/svm/svm_solver.hpp"
#include "nerode/learn/svm.hpp"

namespace nerode {

struct SvmSettings {
  KernelSpec kernel;
  double cost = 0;
  std::vector<DfaId> chosen = {};  ///< None: all of the kernel's.
  std::optional<double> accuracy = {};
  /// For the sample's first rows. The last solve starts from it, and it serves if time runs out.
  SvmSolution start = {};
  bool cut_short = false;
};

/// Settings, and how they did on strings that were held out.
struct SvmTrial {
  SvmTrial(SvmSettings tried, std::span<const double> margins);

  [[nodiscard]] double loss() const;
  /// No error on so many strings leaves nothing to look for.
  [[nodiscard]] bool flawless() const { return losses.size() >= 200 && settings.accuracy == 1; }
  /// The gain over another trial on the same strings, in standard errors.
  [[nodiscard]] double lead_over(const SvmTrial& other) const;

  SvmSettings settings;
  std::vector<double> losses;  ///< Of each string.
};

/// The kernel that the options give with a prior, for that sample.
KernelSpec kernel_for(Prior prior, const SvmOptions& options, const Sample& sample);
/// Those that the options leave open, in this order.
std::vector<Prior> priors_to_try(std::vector<Prior> order, const SvmOptions& options);

}  // namespace nerode
