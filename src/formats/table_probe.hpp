#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nerode {

bool names_strings(std::string_view cell);
bool names_labels(std::string_view cell);

/// The first filled rows of a text under one delimiter, and what they suggest.
class TableProbe {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string_view> cells;
    /// Empty past the row's end.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
      return column < cells.size() ? cells[column] : std::string_view();
    }
  };

  /// `positive` counts as a label, beside the usual ones.
  TableProbe(std::string_view text, char delimiter, std::string_view positive);
  TableProbe(const TableProbe&) = delete;
  TableProbe& operator=(const TableProbe&) = delete;

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// The commonest number of cells, and how many rows have it.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t full_rows() const { return full_rows_; }

  [[nodiscard]] bool is_label(std::string_view cell) const;
  [[nodiscard]] std::size_t count_labels(std::size_t column, std::size_t first_row) const;
  /// Of the different filled cells.
  [[nodiscard]] std::size_t count_values(std::size_t column, std::size_t first_row) const;
  /// Whether the cell has two or more bytes that no cell below it has.
  [[nodiscard]] bool stands_out(std::size_t row, std::size_t column) const;
  /// The row, above all labels, that holds a usual name for a column of strings or labels.
  [[nodiscard]] std::optional<std::size_t> named_header() const;

 private:
  [[nodiscard]] bool is_header(std::size_t index) const;

  std::string_view positive_;
  std::deque<std::string> rewritten_;
  std::vector<Row> rows_;
  std::size_t width_ = 0;
  std::size_t full_rows_ = 0;
};

}  // namespace nerode
