#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/formats/read_options.hpp"
#include "nerode/learn/method.hpp"

namespace nerode {

/// Training strings, and what to test the result on.
struct Instance {
  std::shared_ptr<const Sample> train = {};
  std::shared_ptr<const Dfa> target = {};  ///< Minimal and complete; null for a user's strings.
  /// Null: every string up to `test_length` that is not in `train`, labelled by the target.
  std::shared_ptr<const Sample> listed_test = {};
  std::size_t test_length = 0;

  [[nodiscard]] std::shared_ptr<const Sample> test() const;
};

/// A numbered family of instances: samples of a target, or folds of a file.
struct Problem {
  std::string name = {};
  std::size_t samples = 1;
  SampleSize size = {};  ///< Of a typical training sample.
  Labelling labelling = {};
  std::uint64_t fingerprint = 0;  ///< Of the files behind it.
  /// Depends on the problem, the seed and the number alone. Safe to call from many threads.
  std::function<Instance(std::size_t sample)> instance = {};
};

inline constexpr std::string_view kTracesProblem = "traces:";

struct ProblemOptions {
  std::size_t samples = 1;  ///< Drawn for each problem that has a target.
  std::size_t folds = 5;    ///< For a file without a test file.
  ReadOptions read = {};
};

/// The problems of one name, with the context's seed. Throws InputError.
///
///   dupont                     L1 to L15
///   L1 ... L15                 one of Dupont's languages
///   abbadingo:STATES:STRINGS   random targets as in the Abbadingo One competition
///   TARGET.dot, TARGET.att     samples of that automaton, or 1,000 traces of that machine
///   traces:TARGET.dot:COUNT    so many traces of that machine
///   TRAIN:TEST                 the user's files
///   FILE                       folds over the user's file
///
/// In place of one file of strings may stand STRINGS@LABELS or POSITIVES+NEGATIVES.
/// Options for reading one problem's files may follow them: FILE::string-column=3::keep-case.
/// All but `dupont` may begin with `NAME=`, to go by that name in tables.
std::vector<Problem> problems_named(const std::string& name, const ProblemOptions& options = {},
                                    const Context& context = {});

}  // namespace nerode
