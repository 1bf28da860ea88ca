#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "nerode/learn/model.hpp"

namespace nerode {

/// A run's place in its grid; all count from 0. A fold counts as a sample.
struct RunKey {
  std::uint32_t problem = 0;
  std::uint32_t sample = 0;
  std::uint32_t trial = 0;
  std::uint32_t method = 0;

  bool operator==(const RunKey&) const = default;
};

/// Numbers the runs of a grid: by problem, then sample, then trial, then method.
struct GridShape {
  std::vector<std::string> problems = {};
  std::vector<std::uint32_t> samples = {};  ///< For each problem.
  std::uint32_t trials = 0;
  std::vector<std::string> methods = {};

  [[nodiscard]] std::uint64_t runs() const;
  [[nodiscard]] std::uint64_t run(const RunKey& key) const;
  [[nodiscard]] RunKey key(std::uint64_t run) const;
};

enum class RunStatus : std::uint8_t { pending = 0, done = 1, timed_out = 2, failed = 3 };

inline constexpr float kNoRate = std::numeric_limits<float>::quiet_NaN();

/// The outcome of one run. Rates are in percent, and NaN where no test string or no model gives
/// one. A run that timed out has the rates of its best model so far, if it had one.
struct Row {
  std::uint64_t run = 0;
  float pos = kNoRate;
  float neg = kNoRate;
  float tot = kNoRate;
  float baseline = kNoRate;  ///< `tot` of always answering the training strings' commonest label.
  float seconds = 0;
  std::uint32_t states = 0;  ///< Of the minimal complete DFA; 0 for other models.
  std::uint32_t epochs = 0;
  std::int8_t converged = -1;  ///< 1 or 0 where a net was trained.
  /// 1 if an automaton is the target or, lacking either, every test string is classified rightly.
  std::int8_t success = 0;
  RunStatus status = RunStatus::pending;
  std::array<char, 121> reason = {};  ///< Why it timed out or failed: UTF-8, ended by a null.

  // Format version 1 ends here.
  std::uint32_t classes = 2;  ///< 0 for traces. Only two have `pos` and `neg`.
  float balanced = kNoRate;   ///< With more than two classes, the mean of their rates.

  /// A text that is too long loses the folders of its paths, and then its end.
  void set_reason(std::string_view text);
};

/// Who ran one unit and when, in seconds since the sweep began.
struct UnitTime {
  std::uint32_t worker = 0;
  double start = 0;
  double end = 0;
};

/// Where the samples of one of a sweep's problems came from.
struct Provenance {
  /// Equal for equal data: a hash of the files, or else the problem as typed without its name.
  std::string data = {};
  bool drawn = true;  ///< Each seed has samples of its own, as it has not of a user's strings.
  /// Drawn from a target's file under format version 1, whose labels could be wrong.
  bool unsound = false;
};

/// What a sweep's file holds.
struct SweepResults {
  std::string name = {};  ///< The file's, for messages.
  GridShape shape = {};
  std::vector<Fact> settings = {};   ///< Grid::settings().
  std::vector<Row> rows = {};        ///< rows[i] is run i; pending if it has not been run.
  std::vector<UnitTime> units = {};  ///< The finished ones.
  std::uint64_t format_version = 2;

  /// Empty if it has none of that name.
  [[nodiscard]] std::string setting(std::string_view key) const;
  [[nodiscard]] std::vector<Provenance> provenances() const;
  /// Says which problems are unsound, and what to do. Empty if none is.
  [[nodiscard]] std::string unsound_warning() const;
};

}  // namespace nerode
