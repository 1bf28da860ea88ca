#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

/// Two classes have one plane between them. With more, each has a plane against the rest.
inline std::size_t planes_for(const Labelling& labelling) {
  return labelling.size() <= 2 ? 1 : labelling.size();
}

/// A plane's decision value for x is its bias plus the sum of weight * K(x, support string).
struct Svm {
  KernelSpec kernel = {};
  std::uint64_t seed = kDefaultSeed;  ///< Of the kernel's DFAs.
  double cost = 1;                    ///< The C that it was trained with.
  Sample support = {};
  std::vector<double> weights = {};  ///< [support string][plane]
  std::vector<double> biases = {0};

  [[nodiscard]] const Alphabet& alphabet() const { return support.alphabet(); }
  [[nodiscard]] const Labelling& labelling() const { return support.labelling(); }
  /// Throws InputError if the parts do not fit each other.
  void check() const;
  /// As [string][plane]. The kernel is defined for any symbols, so a new one needs no special care.
  /// Throws Interrupted if the context says to stop.
  [[nodiscard]] std::vector<double> decision_values(const Sample& sample,
                                                    const Context& context = {}) const;
  /// Positive if the only value is above 0, or else the class with the highest.
  [[nodiscard]] std::vector<Label> classify(const Sample& sample,
                                            const Context& context = {}) const;
};

struct SvmOptions {
  bool universal = false;                 ///< Otherwise the mean of P_n over `states`.
  std::optional<StateRange> states = {};  ///< None: by cross-validation.
  std::optional<double> cost = {};        ///< None: by cross-validation.
  std::uint64_t dfas = 2048;              ///< For each size.
  /// The most strings that LIBSVM gets at once. Memory is about 20 bytes times its square.
  std::size_t working_set = 8000;
};

struct SvmResult {
  Svm svm;
  std::optional<double> validation_accuracy = {};  ///< Of the chosen settings, over the folds.
  /// More than 1 if the support strings did not fit the working set. The SVM is then the mean of
  /// that many, each trained on a random share of the strings.
  std::size_t parts = 1;
  bool cut_short = false;
};

/// Trains a C-SVM on the distinct labelled strings. The labels of a repeated string vote.
/// If the context says to stop, gives the best SVM so far, or throws Interrupted if there is none.
SvmResult train_svm(const Sample& sample, const SvmOptions& options = {},
                    const Context& context = {});

}  // namespace nerode
