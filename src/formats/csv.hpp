#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace nerode {

/// Walks over the rows of delimited text, with quotes as in RFC 4180. A quote that does not
/// enclose its whole cell is an ordinary character. Cells outside quotes lose their padding.
class CsvRows {
 public:
  /// A space as `delimiter` stands for any run of blanks. Cells whose quotes had to be undone are
  /// kept in `rewritten`; the others point into `text`.
  CsvRows(std::string_view text, char delimiter, std::deque<std::string>& rewritten)
      : rest_(text), delimiter_(delimiter), rewritten_(rewritten) {}

  bool next();

  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  /// Where the row starts, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  /// A later one if a cell in quotes holds line ends.
  [[nodiscard]] std::size_t last_line() const { return next_line_ - 1; }
  /// The row as the file spells it.
  [[nodiscard]] std::string_view text() const { return {start_, rest_.data()}; }

 private:
  bool take_quoted_cell();
  void take_plain_cell();
  [[nodiscard]] bool is_padding(char character) const {
    return character == ' ' || (character == '\t' && delimiter_ != '\t');
  }

  std::string_view rest_;
  const char* start_ = nullptr;
  char delimiter_;
  std::deque<std::string>& rewritten_;
  std::vector<std::string_view> cells_;
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
};

/// In quotes if a reader would otherwise split or trim it.
std::string csv_cell(std::string_view text);
/// The same, with an apostrophe before a cell that a spreadsheet would run as a formula.
std::string spreadsheet_cell(std::string_view text);

}  // namespace nerode
