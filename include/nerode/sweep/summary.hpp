#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nerode/sweep/results.hpp"

namespace nerode {

inline constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// The five columns of the paper's tables. Av is the mean of the classes' rates.
inline constexpr std::array<std::string_view, 5> kRateNames = {"Pos", "Neg", "Tot", "Av",
                                                               "Success"};
inline constexpr std::size_t kPos = 0, kNeg = 1, kTot = 2, kAv = 3, kSuccess = 4;

/// A mean over samples. Trials on one sample are not independent, so they are averaged first.
struct Estimate {
  double mean = kNoValue;
  double error = kNoValue;  ///< The standard error; NaN for fewer than two samples.
  double freedom = 0;       ///< Its degrees of freedom.

  /// Half the width of Student's 95% confidence interval.
  [[nodiscard]] double margin() const;
  /// The ends of that interval, as far as a percentage can go.
  [[nodiscard]] double low() const { return std::max(mean - margin(), 0.0); }
  [[nodiscard]] double high() const { return std::min(mean + margin(), 100.0); }
};

/// One method's runs on one problem, or its mean over problems. NaN stands where no run has a
/// value.
struct Cell {
  std::uint64_t planned = 0;
  std::uint64_t scored = 0;  ///< Runs with rates: the done, and those timed out with a model.
  std::uint64_t missing = 0;
  std::uint64_t failed = 0;
  std::uint64_t timed_out = 0;
  std::array<Estimate, kRateNames.size()> rates = {};  ///< In percent.
  double baseline = kNoValue;
  double balanced_baseline = kNoValue;  ///< Av of any one answer.
  double unconverged = kNoValue;        ///< In percent of the nets.
  double states = kNoValue;
  double seconds = kNoValue;
  std::map<std::string, std::uint64_t, std::less<>> reasons = {};  ///< With their numbers of runs.
};

/// The runs of one sweep or several, pooled by the names of problems and methods.
struct Summary {
  std::vector<std::string> problems = {};
  std::vector<Provenance> provenances = {};  ///< Of each problem.
  /// A method that ran with different settings appears once for each: "rnn1 (hidden 8)".
  std::vector<std::string> methods = {};
  std::vector<Cell> cells = {};            ///< [problem][method]
  std::vector<std::string> warnings = {};  ///< What a reader of any table must know.

  [[nodiscard]] const Cell& cell(std::size_t problem, std::size_t method) const {
    return cells[problem * methods.size() + method];
  }
  /// Counts add up. Each value is the plain mean over those of the problems that have one.
  [[nodiscard]] Cell mean(std::size_t method, std::span<const std::size_t> of_problems) const;
};

/// A run that several sweeps hold, with one seed, counts once. On each problem, only the samples
/// that all its methods were given count. Throws InputError if two sweeps give one name to
/// different data, or if unsound samples would join others.
Summary summarise(std::span<const SweepResults> sweeps);

}  // namespace nerode
