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
      units_(problem, tiling, threads, resumed_sums(output)),
      place_(place),
      // Format version 1 let writers share a page, which NFS keeps apart only in synchronous
      // writes.
      matrix_(unfinished_path(path), O_WRONLY | (place.in_whole_pages() ? 0 : O_DSYNC)),
      output_(output),
      parts_saved_(units()) {
  for (const auto& [number, tile] : units_.open_tiles()) {
    for (const std::uint64_t part : tile.parts)
      parts_saved_.at(number * tiling.parts + part) = true;
  }
}

double GramJob::cost(std::size_t unit) const { return entries_in(problem_, units_.tile(unit)); }

Bytes GramJob::run(std::size_t unit, std::size_t thread, const Context& context) {
  MessageWriter result;
  const auto sums = units_.run(
      unit, thread, context,
      [&](const Tile& tile, TileEstimator& estimator) { result.put(write_tile(tile, estimator)); });
  if (units_.split()) result.put_array(sums);
  return result.take();
}

void GramJob::flush() {
  // The root's commit flushes the same file.
  if (output_ == nullptr && !units_.split()) matrix_.sync();
}

bool GramJob::finished(std::size_t unit) const {
  return output_->done(units_.tile_number(unit)) || parts_saved_[unit];
}

void GramJob::record(const Outcome& outcome) {
  const std::size_t number = units_.tile_number(outcome.unit);
  MessageReader result(outcome.result);
  if (!units_.split()) return output_->mark_done(number, result.get<std::uint64_t>());
  units_.add(outcome.unit, result.get_array<std::vector<std::uint64_t>>(),
             [&](const Tile& tile, TileEstimator& estimator) {
               output_->mark_done(number, write_tile(tile, estimator));
             });
}

void GramJob::commit() {
  output_->commit();
  if (!units_.open_tiles().empty()) {
    save_partial_sums(output_->checkpoint_path(), units_.open_tiles());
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
