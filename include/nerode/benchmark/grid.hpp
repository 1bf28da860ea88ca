#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "nerode/benchmark/results.hpp"
#include "nerode/core/context.hpp"
#include "nerode/formats/read_options.hpp"
#include "nerode/learn/method.hpp"

namespace nerode {

class Problem;

/// A sweep as the user asks for it. The defaults are the 1997 grid.
struct GridSpec {
  std::vector<std::string> problems = {"dupont"};  ///< See problems_named.
  std::vector<std::string> methods = {"rnn1", "rnn2", "dufa1", "dufa2", "rpni"};
  std::size_t samples = 10;  ///< Drawn for each problem that has a target.
  std::size_t folds = 5;     ///< For a file without a test file.
  std::size_t trials = 2;
  std::uint64_t seed = kDefaultSeed;
  double time_limit = kNoTimeLimit;  ///< Seconds for each run.
  MethodOptions options = {};
  ReadOptions read = {};
};

/// The runs of a sweep, batched into numbered units. Both depend on the spec and the input files
/// alone, and so does every row but for its seconds and the time limit.
class Grid {
 public:
  /// Reads the input files, with warnings to the context. Throws InputError.
  explicit Grid(GridSpec spec, const Context& context = {});

  [[nodiscard]] const GridSpec& spec() const { return spec_; }
  [[nodiscard]] const GridShape& shape() const { return shape_; }
  /// A hash of the contents of the input files.
  [[nodiscard]] std::uint64_t fingerprint() const;
  /// Everything that decides the rows, the fingerprint included, under the options' names.
  /// Two grids are the same sweep exactly when these are equal.
  [[nodiscard]] std::vector<Fact> settings() const;

  [[nodiscard]] std::size_t units() const { return units_.size(); }
  /// A guess at the unit's seconds, good enough to order units by.
  [[nodiscard]] double cost(std::size_t unit) const { return units_[unit].cost; }
  /// The unit's runs, which are consecutive only within a trial.
  [[nodiscard]] std::vector<std::uint64_t> runs_of(std::size_t unit) const;
  /// A row for each of runs_of(unit). Safe to call from many threads. Uses the spec's seed and one
  /// thread. Throws Interrupted promptly after a stop request; other errors go into the rows.
  [[nodiscard]] std::vector<Row> run_unit(std::size_t unit, const Context& context = {}) const;
  /// The CPU seconds of all units, from running a few of them briefly.
  [[nodiscard]] double estimate_seconds(const Context& context = {}) const;

 private:
  /// Some samples and trials of one problem, for methods that share their base.
  struct Unit {
    std::uint32_t problem = 0;
    std::uint32_t family = 0;
    std::uint32_t first_sample = 0;
    std::uint32_t samples = 0;
    std::uint32_t first_trial = 0;
    std::uint32_t trials = 0;
    double cost = 0;
  };

  GridSpec spec_;
  GridShape shape_;
  std::vector<std::shared_ptr<const Problem>> problems_;
  std::vector<Unit> units_;
};

}  // namespace nerode
