#include "kernel/tiling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>

#include "core/rounding.hpp"
#include "kernel/tile_estimator.hpp"

namespace nerode {
namespace {

constexpr std::size_t kRankBytes = std::size_t{800} << 20;
constexpr double kMaxUnitSeconds = 12;  // What a kill may cost.
/// The queue holds every unit, and a tile's checkpoint lists its parts.
constexpr double kMaxTileHours = 1000;
constexpr double kBriefUnitSeconds = 0.25;
/// Each rank saves its sums of a split tile again and again, so only tiles this small are split.
constexpr std::size_t kMaxSplitEntries = 1 << 20;
constexpr double kSecondsToTouchByte = 6e-10;  // For the first time.
constexpr double kSecondsToAddEntry = 4e-9;

Tile tile_at(const GramProblem& problem, std::size_t side, std::size_t top, std::size_t left) {
  return {{top, std::min(top + side, problem.rows().size())},
          {left, std::min(left + side, problem.columns().size())}};
}

/// Tiles of one side: how many, and what they cost, judged by the costliest of a few.
struct TileCosts {
  TileCosts(const GramProblem& problem, std::size_t side, const Context& context) {
    const std::size_t down = divide_up(problem.rows().size(), side);
    const std::size_t across = divide_up(problem.columns().size(), side);
    count = problem.symmetric() ? down * (down + 1) / 2 : down * across;
    const Tile first = tile_at(problem, side, 0, 0);
    entries = first.rows.size() * first.columns.size();
    // Files are often sorted by length, so look at both ends. The last tile may be a sliver.
    const std::size_t last_left = (across - std::min<std::size_t>(across, 2)) * side;
    const std::size_t last_top =
        (down - std::min<std::size_t>(down, problem.symmetric() ? 3 : 2)) * side;
    const std::size_t next_left = problem.symmetric() && across > 1 ? side : 0;
    for (const Tile& tile : {first, tile_at(problem, side, 0, next_left),
                             tile_at(problem, side, last_top, last_left)}) {
      const double seconds = TileLayout(problem, tile).counting_seconds({}, context);
      longest = std::max(longest, seconds);
      seconds_sampled += seconds;
      entries_sampled += entries_in(problem, tile);
      if (count == 1) break;
    }
  }

  std::size_t count = 0;
  std::size_t entries = 0;
  double longest = 0;
  double seconds_sampled = 0;
  double entries_sampled = 0;
};

double seconds_to_finish(const GramProblem& problem, const Tiling& tiling, const TileCosts& costs,
                         std::size_t workers) {
  const double rate = costs.seconds_sampled / costs.entries_sampled;
  const auto parts = static_cast<double>(tiling.parts);
  const auto units = static_cast<double>(costs.count) * parts;
  // Each worker adds its own parts, and then one adds up all the workers' sums.
  const auto cores = static_cast<double>(workers);
  const double adding = tiling.parts == 1
                            ? 0
                            : (units / cores + std::min(parts, cores)) *
                                  (1e-4 + kSecondsToAddEntry * static_cast<double>(costs.entries));
  if (units > static_cast<double>(8 * workers)) {
    const Tile whole =
        tile_at(problem, std::max(problem.rows().size(), problem.columns().size()), 0, 0);
    const double computing = rate * entries_in(problem, whole) / static_cast<double>(workers);
    return computing + (workers > 1 ? costs.longest / parts / 2 : 0) + adding;
  }
  std::priority_queue<double, std::vector<double>, std::greater<>> free_at(
      std::greater<>{}, std::vector<double>(workers));
  double finish = 0;
  for (const Tile& tile : tiling.tiles(problem)) {
    for (std::size_t part = 0; part < tiling.parts; ++part) {
      const double end = free_at.top() + rate * entries_in(problem, tile) / parts;
      free_at.pop();
      free_at.push(end);
      finish = std::max(finish, end);
    }
  }
  return finish + adding;
}

}  // namespace

double entries_in(const GramProblem& problem, const Tile& tile) {
  const auto entries = static_cast<double>(tile.rows.size() * tile.columns.size());
  if (!problem.symmetric() || tile.rows != tile.columns) return entries;
  // Squares of one grain along the diagonal are computed whole.
  return (entries +
          static_cast<double>(tile.rows.size() * std::min(Tiling::kGrain, tile.rows.size()))) /
         2;
}

std::vector<Tile> Tiling::tiles(const GramProblem& problem) const {
  std::vector<Tile> all;
  for (std::size_t top = 0; top < problem.rows().size(); top += side) {
    for (std::size_t left = problem.symmetric() ? top : 0; left < problem.columns().size();
         left += side) {
      all.push_back(tile_at(problem, side, top, left));
    }
  }
  std::ranges::stable_sort(all, std::greater<>(),
                           [&](const Tile& tile) { return entries_in(problem, tile); });
  return all;
}

std::size_t Tiling::bytes_per_thread(const GramProblem& problem) const {
  const Tile tile = tile_at(problem, side, 0, 0);
  constexpr std::size_t kPanelBytesPerString = 2048;
  const std::size_t band =
      std::min(kGrain, tile.rows.size()) * tile.columns.size() * sizeof(double);
  return tile.rows.size() * tile.columns.size() * TileEstimator::kBytesPerEntry + band +
         (tile.rows.size() + tile.columns.size()) * kPanelBytesPerString;
}

Tiling choose_tiling(const GramProblem& problem, std::size_t workers, std::size_t threads_per_rank,
                     const Context& context) {
  const std::size_t longest_side = std::max(problem.rows().size(), problem.columns().size());
  Tiling best;
  double best_seconds = std::numeric_limits<double>::infinity();
  if (problem.rows().empty() || problem.columns().empty()) return best;
  for (const std::size_t grains : {1, 2, 3, 4, 6, 8, 12, 16}) {
    const std::size_t side = grains * Tiling::kGrain;
    if (grains > 1 && threads_per_rank * Tiling{side}.bytes_per_thread(problem) > kRankBytes) break;
    const TileCosts costs(problem, side, context);
    const double core_hours = costs.longest / 3600;
    if (grains == 1 && core_hours > kMaxTileHours) {
      throw InputError(
          fmt::format("a tile of this matrix would take {:.3g} core-hours; the limit is {}. Lower "
                      "‹dfas› or ‹states›",
                      core_hours, kMaxTileHours));
    }
    const auto fewest_parts = static_cast<std::size_t>(std::ceil(costs.longest / kMaxUnitSeconds));
    const std::size_t rounds = divide_up(costs.count * fewest_parts, workers);
    const auto brief_parts = static_cast<std::size_t>(std::ceil(costs.longest / kBriefUnitSeconds));
    for (const std::size_t parts :
         {fewest_parts, divide_up(rounds * workers, costs.count),
          divide_up(4 * workers, costs.count), round_up(brief_parts, workers)}) {
      if (parts < fewest_parts || (parts > 1 && costs.entries > kMaxSplitEntries)) continue;
      const Tiling tiling{side, parts};
      // Short units hedge against uneven cores, and show progress sooner.
      const double seconds =
          seconds_to_finish(problem, tiling, costs, workers) +
          0.05 * costs.longest / static_cast<double>(parts) +
          kSecondsToTouchByte * static_cast<double>(tiling.bytes_per_thread(problem));
      if (seconds < best_seconds) {
        best = tiling;
        best_seconds = seconds;
      }
    }
    if (side >= longest_side) break;
  }
  return best;
}

}  // namespace nerode
