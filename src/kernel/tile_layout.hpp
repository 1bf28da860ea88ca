#pragma once

#include <optional>
#include <vector>

#include "kernel/gram_problem.hpp"
#include "kernel/match_counter.hpp"
#include "kernel/tile.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

/// Pairs that one term counts. `down` and `across` index TileLayout::word, and `down` holds the
/// tile's rows unless the block is transposed, which puts its longer side in the vector lanes.
struct TermBlock {
  Range down;
  Range across;
  bool transposed = false;
  PairBlock shape;
};

/// What one term has to do in one tile.
struct TermWork {
  Range rows;     ///< To run. Both index TileLayout::word.
  Range columns;  ///< To run after them. Empty on the diagonal, where the rows serve.
  std::vector<Word> words;
  std::vector<TermBlock> blocks;

  /// Where a word of the layout stands in `words`.
  [[nodiscard]] std::size_t place(std::size_t index) const {
    return index < rows.end ? index - rows.begin : rows.size() + index - columns.begin;
  }
};

/// A tile's strings without repeats, by length, so that the pairs of any level form rectangles.
/// Rows come first and then columns; a tile on the diagonal has one list for both.
class TileLayout {
 public:
  TileLayout(const GramProblem& problem, const Tile& tile);

  [[nodiscard]] bool diagonal() const { return diagonal_; }
  [[nodiscard]] Range rows() const { return {0, rows_.strings.size()}; }
  [[nodiscard]] Range columns() const { return {diagonal_ ? 0 : rows().end, levels_.size()}; }
  [[nodiscard]] Word word(std::size_t index) const {
    return index < rows().end ? rows_.strings[index] : columns_.strings[index - rows().end];
  }
  [[nodiscard]] const std::vector<std::size_t>& levels() const { return levels_; }
  /// For each of the tile's rows or columns, its place among rows() or columns(), from 0.
  [[nodiscard]] const std::vector<std::size_t>& row_places() const { return rows_.places; }
  [[nodiscard]] const std::vector<std::size_t>& column_places() const {
    return diagonal_ ? rows_.places : columns_.places;
  }

  /// Those of rows() or columns() with a level from `first` to `last`.
  [[nodiscard]] Range with_levels(Range side, std::size_t first, std::size_t last) const;
  /// The place among columns(), from 0, of the word that a row holds.
  [[nodiscard]] std::optional<std::size_t> column_equal_to(std::size_t row) const;

  [[nodiscard]] TermWork work(const Term& term) const;
  /// A model of the time that one core takes to count a part.
  [[nodiscard]] double counting_seconds(Part part, const Context& context = {}) const;

 private:
  [[nodiscard]] TermBlock oriented(Range rows, Range columns, const Term& term) const;

  const GramProblem* problem_;
  bool diagonal_;
  DistinctStrings rows_;
  DistinctStrings columns_;
  std::vector<std::size_t> levels_;
};

}  // namespace nerode
