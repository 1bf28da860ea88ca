#pragma once

#include <vector>

#include "kernel/gram_problem.hpp"
#include "kernel/tile.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

/// How a matrix is cut into units of work: square tiles, each in parts that take different DFAs.
/// It changes speed and memory, never the result.
struct Tiling {
  /// Every side is a multiple of this.
  static constexpr std::size_t kGrain = 512;

  std::size_t side = kGrain;
  std::size_t parts = 1;

  /// Costliest first. A symmetric matrix has none below the diagonal.
  [[nodiscard]] std::vector<Tile> tiles(const GramProblem& problem) const;
  [[nodiscard]] std::size_t bytes_per_thread(const GramProblem& problem) const;
};

/// Entries to estimate: half of a tile on the diagonal is mirrored.
double entries_in(const GramProblem& problem, const Tile& tile);

/// The tiling that a cost model expects to finish first, among those whose units take a few seconds
/// at most and whose threads fit a rank's memory. Throws InputError if one tile is out of reach.
Tiling choose_tiling(const GramProblem& problem, std::size_t workers, std::size_t threads_per_rank,
                     const Context& context = {});

}  // namespace nerode
