#include <algorithm>
#include <cmath>
#include <ctime>

#include "nerode/sweep/grid.hpp"

namespace nerode {
namespace {

constexpr double kCalibrationSeconds = 4;
constexpr int kProbesPerFamily = 6;
constexpr std::uint32_t kNetsPerProbe = 20;  ///< Few enough to all train at once.

}  // namespace

Grid::Seconds Grid::estimate_seconds(const Context& context) const {
  const double seconds_per_probe =
      kCalibrationSeconds / kProbesPerFamily / static_cast<double>(families_.size());
  Seconds estimate;
  for (std::uint32_t family = 0; family < families_.size(); ++family) {
    double guess = 0;
    for (const Unit& unit : units_) guess += unit.family == family ? unit.cost : 0;
    // Each probe stands for an equal share of the guess, and corrects that share.
    const double share = guess / kProbesPerFamily;
    double passed = 0;
    for (const Unit& unit : units_) {
      if (unit.family != family) continue;
      const double shares = std::round((passed + unit.cost) / share) - std::round(passed / share);
      passed += unit.cost;
      if (shares == 0) continue;
      const Seconds probed = probe(unit, shares * seconds_per_probe, context);
      estimate.expected += shares * share * probed.expected / unit.cost;
      estimate.least += shares * share * probed.least / unit.cost;
      estimate.guessed |= probed.guessed;
    }
  }
  return estimate;
}

Grid::Seconds Grid::probe(Unit unit, double seconds, const Context& context) const {
  const Family& family = families_[unit.family];
  const bool once = family.root->guarantees.seedless;
  const auto fits_of = [once](const Unit& some) { return some.samples * (once ? 1 : some.trials); };
  const double all_fits = fits_of(unit);
  const double guess = unit.cost / all_fits;
  const auto most =
      family.root->batch > 1
          ? kNetsPerProbe
          : static_cast<std::uint32_t>(std::clamp(seconds / 10 / guess, 1.0, all_fits));
  unit.trials = once ? 1 : std::min(unit.trials, most);
  unit.samples = std::min(unit.samples, most / unit.trials);

  const Clock::time_point start = Clock::now();
  const std::clock_t cpu_start = std::clock();
  Context alone;
  alone.stop_requested = context.stop_requested;
  const std::vector<Row> rows = run(unit, alone.limited_to(seconds));
  const double wall = seconds_since(start);
  // A login node is busy, and a compute node will not be.
  const double cpu_share =
      std::min(1.0, static_cast<double>(std::clock() - cpu_start + 1) / CLOCKS_PER_SEC / wall);
  double spent = cpu_share * wall;
  bool guessed = false;
  for (std::size_t index = 0; index < rows.size(); index += family.members.size()) {
    const Row& row = rows[index];
    if (row.status != RunStatus::timed_out) continue;
    // A net shows how fast it goes; of another method only the guess tells.
    const TrainingOptions& training = spec_.options.training;
    const double epochs = row.epochs < training.min_epochs
                              ? training.expected_epochs()
                              : static_cast<double>(training.max_epochs);
    const double so_far = cpu_share * row.seconds;
    const double whole =
        row.epochs > 0 ? so_far * epochs / row.epochs : std::max(guess, 2 * so_far);
    spent += std::max(0.0, std::min(whole, family.time_limit) - so_far);
    guessed |= row.epochs == 0 && row.seconds < family.time_limit;
  }
  const double scale = all_fits / fits_of(unit);
  return {spent * scale, cpu_share * wall * scale, guessed};
}

}  // namespace nerode
