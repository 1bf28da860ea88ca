#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/learn/model.hpp"
#include "nerode/learn/options.hpp"

namespace nerode {

inline constexpr std::string_view kDefaultMethod = "auto";
inline constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();

/// One sample to learn from.
struct Task {
  const Sample* sample = nullptr;
  std::uint64_t seed = kDefaultSeed;
  double time_limit = kNoTimeLimit;  ///< In seconds.
};

/// What came of a task.
struct Result {
  enum class Status {
    finished,
    cut_short,  ///< By the time limit, the context's deadline or a stop request.
    failed,
  };
  /// Of the net that the model is, or was extracted from.
  struct NetTraining {
    std::size_t epochs = 0;
    bool converged = false;
  };

  Status status = Status::finished;
  /// None after a failure, or if the method was cut short with nothing to show.
  std::optional<Model> model = {};
  std::exception_ptr error = {};
  std::optional<NetTraining> training = {};
  double seconds = 0;
  std::string_view warning = {};  ///< For whoever would use the model.
};

/// What a guess of a method's time may depend on.
struct SampleSize {
  double strings = 0;
  double symbols = 0;  ///< Of all strings together.
  double alphabet = 0;
  std::size_t hidden = kDefaultHiddenUnits;  ///< Units that a net has by default.
};

SampleSize size_of(const Sample& sample);

/// One row of the table of methods.
struct Method {
  struct Guarantees {
    bool automaton = false;   ///< The model is a minimal complete automaton.
    bool consistent = false;  ///< It agrees with the sample, which may thus not contradict itself.
    bool seedless = false;    ///< It does not depend on the seed.
  };

  /// Each takes all before it too.
  enum class Takes { two_classes, classes, traces };

  std::string_view name;
  std::string_view summary;
  Takes takes = Takes::two_classes;
  std::vector<std::string_view> options = {};  ///< Rows of method_options().
  Guarantees guarantees = {};
  bool takes_positives_alone = false;  ///< And gives a probabilistic automaton.
  bool uses_team = false;              ///< All ranks of the context's team can work on one task.
  bool resumes = false;  ///< It can go on from the `start` of its options, for classes.
  double default_time_limit = kNoTimeLimit;  ///< For a search that might never end.
  int paper_table = 0;  ///< The table of the 1997 paper that has it by language, if any.
  /// A rough guess at a task's seconds, without its base's.
  std::function<double(const SampleSize& size, const MethodOptions& options)> cost;

  // A method has one of the next three functions. Call them through run_methods.
  Result (*learn)(const Sample& sample, const MethodOptions& options,
                  const Context& context) = nullptr;
  /// Carries on from a model of the method `base`.
  Result (*refine)(const Sample& sample, Result of_base, const MethodOptions& options,
                   const Context& context) = nullptr;
  /// Faster on up to `batch` tasks together than apart. No result depends on the other tasks.
  std::vector<Result> (*learn_batch)(std::span<const Task> tasks, const MethodOptions& options,
                                     const Context& context) = nullptr;
  std::string_view base = {};
  std::size_t batch = 1;

  /// Throws InputError, naming the methods that can, unless this one learns such labels.
  void check(const Labelling& labelling) const;
};

std::span<const Method> methods();

/// Throws InputError, listing the methods, for an unknown name.
const Method& method_named(std::string_view name);

/// Runs methods that are, or carry on from, one and the same method, which runs only once. Gives
/// their results as [method][task], and keeps a task's error in its result.
std::vector<std::vector<Result>> run_methods(std::span<const Method* const> family,
                                             std::span<const Task> tasks,
                                             const MethodOptions& options, const Context& context);

/// Learns from the labelled strings, with the context's seed, threads and team. A method that is
/// cut short gives its best model so far, which is not `finished`. If it has none, this
/// throws Interrupted after a stop request and std::runtime_error at the deadline. Throws
/// InputError for labels that it cannot learn or, if the method is consistent, with contradictions.
Model learn(const Method& method, const Sample& sample, const MethodOptions& options = {},
            const Context& context = {});

}  // namespace nerode
