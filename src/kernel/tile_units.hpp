#pragma once

#include <span>
#include <utility>
#include <vector>

#include "kernel/partial_sums.hpp"
#include "kernel/tile_estimator.hpp"
#include "kernel/tiling.hpp"

namespace nerode {

/// A matrix as numbered units of work, each one part of one tile. A finished tile goes to
/// write(tile, estimator), in memory and on a cluster alike.
class TileUnits {
 public:
  /// `resumed` holds the parts that an earlier run has added.
  TileUnits(const GramProblem& problem, const Tiling& tiling, std::size_t threads,
            PartialSums::OpenTiles resumed = {})
      : parts_(tiling.parts),
        tiles_(tiling.tiles(problem)),
        estimators_(threads, TileEstimator(problem)),
        joiner_(problem),
        partial_(parts_, std::move(resumed)) {}

  [[nodiscard]] std::size_t size() const { return tiles_.size() * parts_; }
  [[nodiscard]] bool split() const { return parts_ > 1; }
  [[nodiscard]] std::size_t tile_number(std::size_t unit) const { return unit / parts_; }
  [[nodiscard]] const Tile& tile(std::size_t unit) const { return tiles_[tile_number(unit)]; }
  [[nodiscard]] const PartialSums::OpenTiles& open_tiles() const { return partial_.open_tiles(); }

  /// Writes a whole tile. Of a split one it gives the part's sums instead, for `add`; they last
  /// until the thread's next call.
  std::span<const std::uint64_t> run(std::size_t unit, std::size_t thread, const Context& context,
                                     const auto& write) {
    TileEstimator& estimator = estimators_[thread];
    estimator.count(tile(unit), {unit % parts_, parts_}, context);
    if (split()) return estimator.sums();
    write(tile(unit), estimator);
    return {};
  }

  /// Writes the tile if this was its last part. For one thread at a time.
  void add(std::size_t unit, std::span<const std::uint64_t> sums, const auto& write) {
    const auto whole = partial_.add(tile_number(unit), unit % parts_, sums);
    if (!whole) return;
    joiner_.adopt(tile(unit), *whole);
    write(tile(unit), joiner_);
  }

 private:
  std::size_t parts_;
  std::vector<Tile> tiles_;
  std::vector<TileEstimator> estimators_;  ///< One for each thread.
  TileEstimator joiner_;
  PartialSums partial_;
};

}  // namespace nerode
