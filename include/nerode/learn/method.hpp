#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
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

inline constexpr std::string_view kDefaultMethod = "edsm";
inline constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();

/// One sample to learn from, and what came of it.
struct Fit {
  const Sample* sample = nullptr;
  std::uint64_t seed = kDefaultSeed;
  double time_limit = kNoTimeLimit;  ///< In seconds.
  std::size_t default_hidden = kDefaultHiddenUnits;

  /// None after an error, or if the method was cut short with nothing to show.
  std::optional<Model> model = {};
  std::exception_ptr error = {};
  bool cut_short = false;  ///< By the time limit, the context's deadline or a stop request.
  std::size_t epochs = 0;
  std::optional<bool> converged = {};  ///< For a net, and an automaton extracted from one.
  double seconds = 0;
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
    bool automaton = false;   ///< The model is a minimal complete DFA.
    bool consistent = false;  ///< It agrees with the sample, which may thus not contradict itself.
    bool seedless = false;    ///< It does not depend on the seed.
  };

  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> options = {};  ///< Rows of method_options().
  Guarantees guarantees = {};
  /// The method whose finished fits this one carries on from, if any.
  std::string_view base = {};
  bool uses_team = false;  ///< All ranks of the context's team can work on one fit.
  double default_time_limit = kNoTimeLimit;  ///< For a search that might never end.
  std::size_t batch = 1;  ///< Up to this many fits are faster together than apart.
  /// A rough guess at one fit's seconds, without its base's.
  double (*cost)(const SampleSize& size, const MethodOptions& options) = nullptr;
  /// Fills in each fit, and keeps a fit's error in it. No result depends on the other fits.
  void (*fit)(std::span<Fit> fits, const MethodOptions& options, const Context& context) = nullptr;
};

std::span<const Method> methods();

/// Throws InputError, listing the methods, for an unknown name.
const Method& method_named(std::string_view name);

/// Learns from the labelled strings, with the context's seed, threads and team. A method that is
/// cut short gives its best model so far, with the fact `finished: no`. If it has none, this
/// throws Interrupted after a stop request and std::runtime_error at the deadline. Throws
/// InputError for a sample without labels or, if the method is consistent, with contradictions.
Model learn(const Method& method, const Sample& sample, const MethodOptions& options = {},
            const Context& context = {});

}  // namespace nerode
