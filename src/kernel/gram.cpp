#include "nerode/kernel/gram.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "core/parallel_for.hpp"
#include "kernel/tile_units.hpp"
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
  TileUnits units(problem, choose_tiling(problem, threads, threads, context), threads);
  const auto write = [&](const Tile& tile, TileEstimator& estimator) {
    write_tile(problem, tile, estimator, matrix);
  };
  std::mutex adding;
  parallel_for(units.size(), threads, [&](std::size_t unit, std::size_t thread) {
    const auto sums = units.run(unit, thread, context, write);
    if (!units.split()) return;
    const std::scoped_lock lock(adding);
    units.add(unit, sums, write);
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
