#include "workflow/gram_job.hpp"

#include <fcntl.h>

#include "cluster/message.hpp"

namespace nerode {
namespace {

PartialSums::OpenTiles resumed_sums(const ResumableFile* output) {
  if (output == nullptr) return {};
  PartialSums::OpenTiles tiles = load_partial_sums(output->checkpoint_path());
  // A kill may have come between a tile's flag and the next checkpoint.
  std::erase_if(tiles, [&](const auto& tile) { return output->done(tile.first); });
  return tiles;
}

}  // namespace

GramJob::GramJob(const GramProblem& problem, const Tiling& tiling, const MatrixPlace& place,
                 const std::string& path, ResumableFile* output, std::size_t threads)
    : problem_(problem),
      tiling_(tiling),
      tiles_(tiling.tiles(problem)),
      place_(place),
      // Format version 1 let writers share a page, which NFS keeps apart only in synchronous
      // writes.
      matrix_(unfinished_path(path), O_WRONLY | (place.in_whole_pages() ? 0 : O_DSYNC)),
      estimators_(threads, TileEstimator(problem)),
      output_(output),
      partial_(tiling.parts, resumed_sums(output)),
      parts_saved_(units()) {
  for (const auto& [number, tile] : partial_.open_tiles()) {
    for (const std::uint64_t part : tile.parts)
      parts_saved_.at(number * tiling.parts + part) = true;
  }
}

double GramJob::cost(std::size_t unit) const {
  return entries_in(problem_, tiles_[unit / tiling_.parts]);
}

Bytes GramJob::run(std::size_t unit, std::size_t thread, const Context& context) {
  const Tile& tile = tiles_[unit / tiling_.parts];
  TileEstimator& estimator = estimators_[thread];
  estimator.count(tile, {unit % tiling_.parts, tiling_.parts}, context);
  if (tiling_.parts > 1) return MessageWriter().put_array(estimator.sums()).take();
  return MessageWriter().put(write_tile(tile, estimator)).take();
}

void GramJob::flush() {
  // The root's commit flushes the same file.
  if (output_ == nullptr && tiling_.parts == 1) matrix_.sync();
}

bool GramJob::finished(std::size_t unit) const {
  return output_->done(unit / tiling_.parts) || parts_saved_[unit];
}

void GramJob::record(const Outcome& outcome) {
  const std::size_t tile = outcome.unit / tiling_.parts;
  MessageReader result(outcome.result);
  if (tiling_.parts == 1) return output_->mark_done(tile, result.get<std::uint64_t>());
  const auto whole = partial_.add(tile, outcome.unit % tiling_.parts,
                                  result.get_array<std::vector<std::uint64_t>>());
  if (!whole) return;
  TileEstimator estimator(problem_);
  estimator.adopt(tiles_[tile], *whole);
  output_->mark_done(tile, write_tile(tiles_[tile], estimator));
}

void GramJob::commit() {
  output_->commit();
  if (!partial_.open_tiles().empty()) {
    save_partial_sums(output_->checkpoint_path(), partial_.open_tiles());
  }
}

std::uint64_t GramJob::write_tile(const Tile& tile, TileEstimator& estimator) const {
  return place_.precision == Precision::float32 ? write_bands<float>(tile, estimator)
                                                : write_bands<double>(tile, estimator);
}

template <typename Real>
std::uint64_t GramJob::write_bands(const Tile& tile, TileEstimator& estimator) const {
  std::uint64_t checksum = 0;
  const bool mirror = problem_.symmetric() && tile.rows != tile.columns;
  std::vector<Real> entries(std::min(Tiling::kGrain, tile.rows.size()) * tile.columns.size());
  std::vector<Real> chunk;
  for (std::size_t top = 0; top < tile.rows.size(); top += Tiling::kGrain) {
    const Range rows{top, std::min(top + Tiling::kGrain, tile.rows.size())};
    estimator.write_rows(rows, entries.data(), tile.columns.size());
    const Tile band{{tile.rows.begin + rows.begin, tile.rows.begin + rows.end}, tile.columns};
    checksum += write_band<Real>(matrix_, place_, band, entries, mirror, chunk);
    matrix_.start_sync();
  }
  return checksum;
}

}  // namespace nerode
