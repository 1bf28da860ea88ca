#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "nerode/benchmark/problem.hpp"
#include "nerode/core/context.hpp"
#include "nerode/formats/read_options.hpp"
#include "nerode/learn/method.hpp"
#include "nerode/sweep/results.hpp"

namespace nerode {

/// A sweep as the user asks for it. The defaults are the 1997 grid.
struct GridSpec {
  std::vector<std::string> problems = {"dupont"};  ///< See problems_named.
  std::vector<std::string> methods = {"rnn1", "rnn2", "dufa1", "dufa2", "rpni"};
  std::size_t samples = 10;  ///< Drawn for each problem that has a target.
  std::size_t folds = 5;     ///< For a file without a test file.
  std::size_t trials = 2;
  std::uint64_t seed = kDefaultSeed;
  double time_limit = kNoTimeLimit;  ///< Seconds for each run. None: the method's default.
  MethodOptions options = {};
  ReadOptions read = {};
};

inline constexpr std::uint64_t kMaxRuns = 100'000'000;

/// The runs of a sweep, batched into numbered units. Both depend on the spec and the input files
/// alone, and so does every row but for its seconds and the time limit.
class Grid {
 public:
  /// Reads the input files, with warnings to the context. Throws InputError.
  explicit Grid(GridSpec spec, const Context& context = {});

  [[nodiscard]] const GridSpec& spec() const { return spec_; }
  [[nodiscard]] const GridShape& shape() const { return shape_; }
  /// A hash of the files behind each problem, joined by commas. Empty if no problem has a file.
  [[nodiscard]] std::string fingerprint() const;
  /// Everything that decides the rows, the fingerprint included, under the options' names.
  /// Two grids are the same sweep exactly when these are equal.
  [[nodiscard]] std::vector<Fact> settings() const;

  [[nodiscard]] std::size_t units() const { return units_.size(); }
  /// A guess at the unit's seconds, good enough to order units by.
  [[nodiscard]] double cost(std::size_t unit) const { return units_[unit].cost; }
  /// In rising order, with gaps.
  [[nodiscard]] std::vector<std::uint64_t> runs_of(std::size_t unit) const;
  /// A row for each of runs_of(unit). Safe to call from many threads. Uses the spec's seed and one
  /// thread. Throws Interrupted promptly after a stop request; other errors go into the rows. A run
  /// that runs out of memory stays pending.
  [[nodiscard]] std::vector<Row> run_unit(std::size_t unit, const Context& context = {}) const;
  struct Seconds {
    double expected = 0;
    double least = 0;
    bool guessed =
        false;  ///< Some run outlasted its timing, and gave no sign of how long it needs.
  };
  /// The CPU seconds of all units, from running a few of them briefly.
  [[nodiscard]] Seconds estimate_seconds(const Context& context = {}) const;

 private:
  /// Methods whose runs share work: a root, and those that carry on from it.
  struct Family {
    const Method* root = nullptr;
    double time_limit = kNoTimeLimit;
    std::vector<std::uint32_t> members = {};  ///< Places in the spec; the root may have none.
  };

  /// Some samples and trials of one problem, for one family.
  struct Unit {
    std::uint32_t problem = 0;
    std::uint32_t family = 0;
    std::uint32_t first_sample = 0;
    std::uint32_t samples = 0;
    std::uint32_t first_trial = 0;
    std::uint32_t trials = 0;
    double cost = 0;
  };

  void add_problems(const Context& context);
  void add_methods();
  void add_units(std::uint32_t problem, std::uint32_t family);
  /// A guess at the seconds of one trial of the family on one sample.
  [[nodiscard]] double trial_cost(std::uint32_t problem, std::uint32_t family) const;
  [[nodiscard]] std::vector<std::uint64_t> runs_of(const Unit& unit) const;
  [[nodiscard]] std::vector<Row> run(const Unit& unit, const Context& context) const;
  /// The unit's seconds, from running a part of it for about `seconds`.
  [[nodiscard]] Seconds probe(Unit unit, double seconds, const Context& context) const;

  GridSpec spec_;
  GridShape shape_;
  std::vector<Problem> problems_;
  std::vector<Family> families_;
  std::vector<Unit> units_;
};

}  // namespace nerode
