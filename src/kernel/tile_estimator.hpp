#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "kernel/runner.hpp"
#include "kernel/tile_layout.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

/// Estimates one tile after another. It belongs to one thread, and keeps its memory between tiles.
class TileEstimator {
 public:
  explicit TileEstimator(const GramProblem& problem) : problem_(&problem) {}

  /// Bytes that an estimator holds for each entry of its largest tile.
  static constexpr std::size_t kBytesPerEntry = 11;

  /// Sums one part of the DFAs over a tile. Throws Interrupted if the context says to stop.
  void count(const Tile& tile, Part part, const Context& context);
  /// The integer sums that count made. Those of a tile's parts add up to those of the whole.
  [[nodiscard]] std::span<const std::uint64_t> sums() const { return sums_; }
  /// Takes a whole tile's sums in place of counting.
  void adopt(const Tile& tile, std::span<const std::uint64_t> sums);

  /// Writes the entries of some rows of the tile, numbered from its top. Needs whole sums.
  template <typename Real>
  void write_rows(Range rows, Real* first, std::size_t stride);

 private:
  void count_term(const Term& term, Range dfas, const Context& context);
  bool count_by_differences(const Term& term, const TermWork& work, Runner& runner, Range dfas,
                            const Context& context);
  void add_own_sums(const Term& term, const TermWork& work, simd::EndStates ends, std::size_t dfas);
  void drain(const Term& term, const TermBlock& block, MatchCounter& counter);
  void prepare_entries();
  void compute_row(std::size_t row);
  [[nodiscard]] std::size_t pairs() const {
    return layout_->rows().size() * layout_->columns().size();
  }

  const GramProblem* problem_;
  std::optional<TileLayout> layout_;
  std::vector<std::uint64_t> sums_;  ///< Of each pair, row by row, then of each word with itself.
  std::array<MatchCounter, 2> counters_;
  std::vector<std::uint32_t> by_endings_;  ///< The order of the rows, once it is needed.
  bool below_diagonal_ = false;  ///< Whether some sums of a tile on it have yet to move up.
  std::vector<GramProblem::Side> sides_;  ///< Of each word; empty until entries are wanted.
  std::vector<double> row_entries_;
};

}  // namespace nerode
