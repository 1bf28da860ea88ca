#include "nerode/kernel/gram.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <stdexcept>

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
  const Tiling tiling = choose_tiling(problem, threads, threads);
  const std::vector<Tile> tiles = tiling.tiles(problem);
  const std::size_t units = tiles.size() * tiling.parts;
  PartialSums partial(tiling.parts);
  std::atomic<std::size_t> next_unit = 0;
  std::mutex mutex;
  std::exception_ptr error;

#pragma omp parallel num_threads(std::clamp <std::size_t>(units, 1, threads))
  try {
    TileEstimator estimator(problem);
    for (std::size_t unit = next_unit++; unit < units; unit = next_unit++) {
      const std::size_t tile = unit / tiling.parts;
      estimator.count(tiles[tile], {unit % tiling.parts, tiling.parts}, context);
      if (tiling.parts > 1) {
        const std::scoped_lock lock(mutex);
        const auto whole = partial.add(tile, unit % tiling.parts, estimator.sums());
        if (!whole) continue;
        estimator.adopt(tiles[tile], *whole);
      }
      write_tile(problem, tiles[tile], estimator, matrix);
    }
  } catch (...) {
    const std::scoped_lock lock(mutex);
    error = std::current_exception();
    next_unit = units;
  }
  if (error) std::rethrow_exception(error);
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
