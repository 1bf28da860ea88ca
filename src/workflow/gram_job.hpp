#pragma once

#include <optional>
#include <vector>

#include "cluster/job.hpp"
#include "kernel/tile_estimator.hpp"
#include "store/gram_file.hpp"
#include "store/shared_sums.hpp"
#include "store/tile_writer.hpp"

namespace nerode {

/// What the root tells the other ranks about the output.
struct GramPlan {
  Tiling tiling;
  MatrixPlace place;
  /// The finished matrix of the first strings, under the output's name. It may have no rows.
  MatrixPlace known = {};
};

inline std::size_t units_a_tile(const Tiling& tiling) {
  return tiling.parts == 1 ? 1 : tiling.parts + 1;
}

/// A unit is a tile, which the rank that estimates it also writes. A split tile has a unit for each
/// part, and a last one that waits for their sums and writes it.
class GramJob : public Job {
 public:
  /// `output` is the root's, started; null on other ranks.
  GramJob(const GramProblem& problem, const GramPlan& plan, const std::string& path,
          ResumableFile* output, std::size_t threads);

  [[nodiscard]] std::size_t units() const override { return tiles_.size() * units_a_tile_; }
  [[nodiscard]] double cost(std::size_t unit) const override;
  void put_in_order(std::vector<std::uint64_t>& units, std::size_t workers) const override;
  Bytes run(std::size_t unit, std::size_t thread, const Context& context) override;
  void flush() override;
  [[nodiscard]] bool finished(std::size_t unit) const override;
  void record(const Outcome& outcome) override;
  void commit() override;

 private:
  [[nodiscard]] bool split() const { return units_a_tile_ > 1; }
  [[nodiscard]] bool writes(std::size_t unit) const { return (unit + 1) % units_a_tile_ == 0; }
  [[nodiscard]] Tile new_part_of(std::size_t unit) const {
    return past_known(tiles_[unit / units_a_tile_], plan_.known.rows);
  }
  [[nodiscard]] std::vector<std::uint64_t> await_sums(std::size_t tile, const Context& context);

  const GramProblem& problem_;
  GramPlan plan_;
  std::vector<Tile> tiles_;
  std::size_t units_a_tile_;
  std::vector<TileEstimator> estimators_;  ///< One for each thread.
  TileWriter writer_;
  SharedSums sums_;
  ResumableFile* output_;
  std::vector<bool> parts_saved_;
  std::vector<std::size_t> uncommitted_tiles_;
};

}  // namespace nerode
