#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/features.hpp"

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
  std::vector<DfaId> chosen = {};  ///< If there are any, the kernel has only these of its DFAs.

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
  std::optional<StateRange> states = {};  ///< None: by validation.
  std::optional<double> cost = {};        ///< None: by validation.
  std::uint64_t dfas = 2048;              ///< For each size.
  std::optional<Prior> prior = {};        ///< None: by validation.
  /// Whether to draw `dfas` in each of several rounds, and keep those that say most of the labels.
  /// None: yes, unless the strings are few.
  std::optional<bool> select = {};
};

struct SvmResult {
  Svm svm;
  std::optional<double> validation_accuracy = {};  ///< Of the chosen settings, on held-out strings.
  bool cut_short = false;
};

/// Trains a C-SVM on the distinct labelled strings. The labels of a repeated string vote, and
/// the mean weight of the winners scales its C.
/// If the context says to stop, gives the best SVM so far, or throws Interrupted if there is none.
SvmResult train_svm(const Sample& sample, const SvmOptions& options = {},
                    const Context& context = {});

}  // namespace nerode
