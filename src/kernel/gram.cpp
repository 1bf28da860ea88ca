#include "nerode/kernel/gram.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>

#include "core/parallel_for.hpp"
#include "kernel/partial_sums.hpp"
#include "kernel/tile_estimator.hpp"
#include "kernel/tiling.hpp"
#include "kernel/transpose.hpp"

namespace nerode {
namespace {

template <typename Real>
void write_tile(const GramProblem& problem, const Tile& tile, TileEstimator& estimator,
                std::span<Real> matrix) {
  const std::size_t width = problem.columns().size();
  Real* corner = &matrix[tile.rows.begin * width + tile.columns.begin];
  estimator.write_rows({0, tile.rows.size()}, corner, width);
  if (problem.symmetric() && tile.rows != tile.columns) {
    transpose(corner, width, tile.rows.size(), tile.columns.size(),
              &matrix[tile.columns.begin * width + tile.rows.begin], width);
  }
}

template <typename Real>
void fill_gram(const GramProblem& problem, std::span<Real> matrix, const Context& context) {
  if (matrix.size() != problem.rows().size() * problem.columns().size()) {
    throw std::invalid_argument("gram: the matrix does not have one entry for each pair");
  }
  const auto threads = static_cast<std::size_t>(std::max(1, context.threads));
  const Tiling tiling = choose_tiling(problem, threads, threads, context);
  const std::vector<Tile> tiles = tiling.tiles(problem);
  std::vector<TileEstimator> estimators(threads, TileEstimator(problem));
  std::map<std::size_t, PartialSums> open_tiles;
  std::mutex adding;
  parallel_for(tiles.size() * tiling.parts, threads, [&](std::size_t unit, std::size_t thread) {
    const std::size_t tile = unit / tiling.parts;
    const std::uint64_t part = unit % tiling.parts;
    TileEstimator& estimator = estimators[thread];
    estimator.count(tiles[tile], {part, tiling.parts}, context);
    if (tiling.parts > 1) {
      const std::scoped_lock lock(adding);
      open_tiles[tile].add({&part, 1}, estimator.sums());
      if (open_tiles[tile].parts.size() < tiling.parts) return;
      estimator.adopt(tiles[tile], open_tiles.extract(tile).mapped().sums);
    }
    write_tile(problem, tiles[tile], estimator, matrix);
  });
}

}  // namespace

void gram(const Sample& rows, const Sample& columns, const KernelSpec& spec,
          std::span<float> matrix, const Context& context) {
  fill_gram(GramProblem(rows, columns, spec, context.seed, Precision::float32), matrix, context);
}

void gram(const Sample& rows, const Sample& columns, const KernelSpec& spec,
          std::span<double> matrix, const Context& context) {
  fill_gram(GramProblem(rows, columns, spec, context.seed, Precision::float64), matrix, context);
}

}  // namespace nerode
