#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nerode {

/// What a column's name says that it holds.
enum class Role {
  unknown,
  strings,
  strings_or_events,
  strings_or_ids,
  events,
  labels,
  event_labels,  ///< Labels, if the rows are events.
  ids,
};
Role role_of(std::string_view name);

/// The first filled rows of a text under one delimiter.
class TableProbe {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string_view> cells;
  };

  /// `positive` counts as a label, beside the usual ones.
  TableProbe(std::string_view text, char delimiter, std::string_view positive);
  TableProbe(const TableProbe&) = delete;
  TableProbe& operator=(const TableProbe&) = delete;

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// The commonest number of cells, and how many rows have it.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t full_rows() const { return full_rows_; }
  /// A short row has an empty cell.
  [[nodiscard]] std::vector<std::string_view> column(std::size_t column,
                                                     std::size_t first_row) const;

  [[nodiscard]] bool is_label(std::string_view cell) const;
  [[nodiscard]] std::size_t count_labels(std::size_t column, std::size_t first_row) const;
  /// The row, above all labels, that holds a usual name for a column.
  [[nodiscard]] std::optional<std::size_t> named_header() const;

 private:
  std::string_view positive_;
  std::deque<std::string> rewritten_;
  std::vector<Row> rows_;
  std::size_t width_ = 0;
  std::size_t full_rows_ = 0;
};

using Cells = std::span<const std::string_view>;

/// Of the different filled cells.
std::size_t count_values(Cells cells);
/// For each cell, how many of its different bytes no other cell has.
std::vector<std::size_t> bytes_of_their_own(Cells cells);
/// Whether the cells count up, as the index that pandas writes does.
bool counts_rows(Cells cells);

}  // namespace nerode
