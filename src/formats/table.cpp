#include <fmt/format.h>

#include <algorithm>

#include "formats/csv.hpp"
#include "formats/label_reader.hpp"
#include "formats/parsers.hpp"
#include "formats/table_layout.hpp"

namespace nerode {
namespace {

void check_row_width(const Text& text, const CsvRows& row, const TableLayout& layout) {
  const std::vector<std::string_view>& cells = row.cells();
  if (cells.size() > layout.width &&
      !std::ranges::all_of(std::span(cells).subspan(layout.width), &std::string_view::empty)) {
    text.fail(row.line(), fmt::format("{} cells in a table of {} columns; put quotes around a "
                                      "string that holds '{}'",
                                      cells.size(), layout.width, layout.delimiter));
  }
  // An editor may have stripped the tab before an empty last string, and nothing else may be short.
  if (layout.label_column >= cells.size() || layout.string_column > cells.size() ||
      (layout.string_column == cells.size() && !is_blank(layout.delimiter))) {
    text.fail(row.line(), fmt::format("the row {} has {} of the table's {} columns",
                                      quoted_excerpt(cells.front()), cells.size(), layout.width));
  }
}

}  // namespace

bool looks_like_table(const Text& text, const ReadOptions& options) {
  if (!options.string_column.empty() || !options.label_column.empty() || options.header == true) {
    return true;
  }
  const auto delimiter = find_delimiter(text, options);
  return labelled_elsewhere(options) ? delimiter == kNoDelimiter : delimiter.has_value();
}

Records parse_table(const Text& text, const ReadOptions& options, const Context& context) {
  const TableLayout layout = find_layout(text, options, context);
  Records records;
  records.rows.reserve(std::ranges::count(text.contents(), '\n') + 1);
  LabelReader labels(text, options.positive_label);
  // With no label beside it, an empty cell in a table's only column is still a string.
  const bool blank_is_string = layout.width == 1;
  for (CsvRows row(text.contents(), layout.delimiter, records.rewritten); row.next();) {
    const std::vector<std::string_view>& cells = row.cells();
    if (row.line() < layout.first_line) continue;
    if (!blank_is_string) {
      if (std::ranges::all_of(cells, &std::string_view::empty)) continue;
      if (std::ranges::equal(cells, layout.header)) continue;  // Tables joined end to end.
      if (cells.size() == 1 && cells.front().starts_with("# ")) continue;
    }
    // With spaces between columns, an empty string leaves its label alone on the line.
    if (layout.delimiter == ' ' && cells.size() == 1 && layout.label_column) {
      records.add({}, row.line(), labels.read(cells.front(), row.line()));
      continue;
    }
    check_row_width(text, row, layout);
    records.add(layout.string_column < cells.size() ? cells[layout.string_column] : "", row.line(),
                layout.label_column ? labels.read(cells[*layout.label_column], row.line())
                                    : Label::unknown);
  }
  labels.check();
  return records;
}

}  // namespace nerode
