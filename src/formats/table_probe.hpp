#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/label_reader.hpp"

namespace nerode {

/// What a column's name says that it holds.
enum class Role {
  unknown,
  strings,
  strings_or_events,
  strings_or_ids,
  events,
  labels,
  outputs,       ///< Those of traces, or else labels.
  event_labels,  ///< Labels, if the rows are events.
  ids,
};
Role role_of(std::string_view name);

/// A usual label, the one named positive, or a class that is expected.
bool is_known_label(std::string_view cell, const ReadOptions& options);

/// The first filled rows of a text under one delimiter.
class TableProbe {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string_view> cells;
  };

  TableProbe(std::string_view text, char delimiter, const ReadOptions& options);
  TableProbe(const TableProbe&) = delete;
  TableProbe& operator=(const TableProbe&) = delete;

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// The commonest number of cells, and how many rows have it.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t full_rows() const { return full_rows_; }
  /// A short row has an empty cell.
  [[nodiscard]] std::vector<std::string_view> column(std::size_t column,
                                                     std::size_t first_row) const;

  /// Whether nothing stands beside the row's first cell, as in a title.
  [[nodiscard]] bool is_lone(std::size_t row) const {
    return std::all_of(rows_[row].cells.begin() + 1, rows_[row].cells.end(),
                       std::mem_fn(&std::string_view::empty));
  }

  [[nodiscard]] bool is_label(std::string_view cell) const {
    return is_known_label(cell, options_);
  }
  [[nodiscard]] std::size_t count_labels(Texts cells) const {
    return std::ranges::count_if(cells, [&](auto cell) { return is_label(cell); });
  }
  /// Above labels such as 1 and 0, "accepted" or "positive" is the column's name.
  [[nodiscard]] bool starts_with_label(Texts cells) const;
  /// The first row with a usual name for a column, unless it is a title or data come before it.
  [[nodiscard]] std::optional<std::size_t> named_header() const;

 private:
  const ReadOptions& options_;
  std::deque<std::string> rewritten_;
  std::vector<Row> rows_;
  std::size_t width_ = 0;
  std::size_t full_rows_ = 0;
};

/// Of the different filled cells.
std::size_t count_values(Texts cells);
/// How many bytes no other cell has: of the first cell, and at most of any other.
struct StrangeBytes {
  std::size_t own = 0;
  std::size_t others = 0;
};
StrangeBytes strange_bytes(Texts cells);
/// Whether the cells count up, as the index that pandas writes does.
bool counts_rows(Texts cells);

}  // namespace nerode
