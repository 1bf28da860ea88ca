#include "formats/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/label_reader.hpp"
#include "formats/table_probe.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMaxColumns = 1000;

bool has_table_name(const Text& text) {
  std::string_view name = text.name();
  if (name.ends_with(".gz")) name.remove_suffix(3);
  name.remove_prefix(name.size() - std::min<std::size_t>(name.size(), 4));
  return equal_in_any_case(name, ".csv") || equal_in_any_case(name, ".tsv");
}

/// How strongly the rows look like a table; 0 if not at all.
std::size_t table_evidence(const TableProbe& probe, char delimiter) {
  const std::size_t rows = probe.rows().size();
  if (probe.width() < 2 || probe.width() > kMaxColumns) return 0;
  std::size_t labels = 0;
  std::size_t label_columns = 0;
  for (std::size_t column = 0; column < probe.width(); ++column) {
    const std::size_t count = probe.count_labels(column, 0);
    labels = std::max(labels, count);
    label_columns += count * 2 > rows ? 1 : 0;
  }
  const bool named = probe.named_header().has_value();
  if (delimiter == ' ') {
    // Anything more than a label beside one run of characters is a line of tokens.
    const auto is_narrow = [](const TableProbe::Row& row) { return row.cells.size() <= 2; };
    const bool fits = std::ranges::all_of(probe.rows(), is_narrow) && labels + 1 >= rows;
    return fits && label_columns == 1 ? labels : 0;
  }
  const bool labelled = labels * 2 >= rows && probe.full_rows() * 2 >= rows;
  const bool even = delimiter != '|' && rows > 1 && probe.full_rows() * 10 >= rows * 9;
  if (!named && !labelled && !even) return 0;
  return (named ? 4 * rows : 0) + 2 * labels + probe.full_rows();
}

/// Works out a layout from the first rows, one question at a time.
class LayoutFinder {
 public:
  LayoutFinder(const Text& text, const ReadOptions& options, char delimiter)
      : text_(text), options_(options), probe_(text.contents(), delimiter, options.positive_label) {
    layout_.delimiter = delimiter;
    layout_.width = std::max<std::size_t>(probe_.width(), 1);
  }

  TableLayout find(const Context& context) && {
    if (probe_.rows().empty()) return layout_;
    if (options_.header != false) take_header();
    std::optional<std::size_t> strings = column_named(options_.string_column, "--string-column");
    if (!strings) strings = column_called(names_strings, "strings", "--string-column");
    layout_.label_column = find_label_column(strings);
    if (options_.header != false && layout_.header.empty()) skip_unnamed_header(strings, context);
    layout_.string_column = strings ? *strings : find_string_column();
    if (layout_.string_column == layout_.label_column) {
      text_.fail(0, "--string-column and --label-column name the same column");
    }
    return layout_;
  }

 private:
  using Row = TableProbe::Row;

  [[nodiscard]] std::size_t data_rows() const { return probe_.rows().size() - first_row_; }

  void start_below(std::size_t row) {
    first_row_ = row + 1;
    layout_.first_line = probe_.rows()[row].line + 1;
  }

  void take_header() {
    const std::vector<Row>& rows = probe_.rows();
    std::optional<std::size_t> header = probe_.named_header();
    for (const std::string& name : {options_.string_column, options_.label_column}) {
      if (name.empty() || name == "none" || parse_count(name)) continue;
      const auto holds_name = [&](const Row& row) {
        return std::ranges::count(row.cells, name) > 0;
      };
      const auto found = std::ranges::find_if(rows, holds_name);
      if (found != rows.end()) header = found - rows.begin();
    }
    if (!header && options_.header == true) {
      const auto is_full = [&](const Row& row) { return row.cells.size() >= layout_.width; };
      header = std::ranges::find_if(rows, is_full) - rows.begin();
    }
    if (!header) return;
    start_below(*header);
    layout_.header.assign(rows[*header].cells.begin(), rows[*header].cells.end());
    // R leaves out the cell above its row names.
    const auto is_numbered = [&](const Row& row) {
      return row.cells.size() == layout_.header.size() + 1 && parse_count(row[0]) &&
             !row.cells.back().empty();
    };
    if (data_rows() > 1 && std::ranges::all_of(std::span(rows).subspan(first_row_), is_numbered) &&
        probe_.count_values(0, first_row_) == data_rows() && rows[first_row_][0] == "1") {
      layout_.header.emplace(layout_.header.begin());
    }
    layout_.width = layout_.header.size();
  }

  [[nodiscard]] std::optional<std::size_t> column_named(const std::string& name,
                                                        std::string_view option) const {
    if (name.empty()) return std::nullopt;
    const auto number = parse_count(name);
    if (number && *number >= 1 && *number <= layout_.width) return *number - 1;
    const auto found = std::ranges::find(layout_.header, name);
    if (found != layout_.header.end()) return found - layout_.header.begin();
    text_.fail(0, fmt::format("{} {}: there is no such column; the table has {}", option, name,
                              describe(all_columns())));
  }

  [[nodiscard]] std::optional<std::size_t> column_called(bool (*is_name)(std::string_view),
                                                         std::string_view what,
                                                         std::string_view option) const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < layout_.header.size(); ++column) {
      if (is_name(layout_.header[column])) columns.push_back(column);
    }
    return only_one_of(columns, what, option);
  }

  [[nodiscard]] std::vector<std::size_t> all_columns() const {
    std::vector<std::size_t> columns;
    while (columns.size() < layout_.width) columns.push_back(columns.size());
    return columns;
  }

  /// Each column by its number and its name, or else one of its cells.
  [[nodiscard]] std::string describe(std::span<const std::size_t> columns) const {
    const Row& example = probe_.rows()[std::min(first_row_, probe_.rows().size() - 1)];
    std::string list;
    for (const std::size_t column : columns.first(std::min<std::size_t>(columns.size(), 8))) {
      const std::string_view cell =
          layout_.header.empty() ? example[column] : layout_.header[column];
      list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", column + 1, quoted_excerpt(cell));
    }
    return columns.size() > 8 ? list + " and more" : list;
  }

  [[nodiscard]] std::optional<std::size_t> only_one_of(std::span<const std::size_t> columns,
                                                       std::string_view what,
                                                       std::string_view option) const {
    if (columns.empty()) return std::nullopt;
    if (columns.size() == 1) return columns.front();
    text_.fail(probe_.rows().front().line,
               fmt::format("the {} could be in columns {}; choose with {} NUMBER, or pass "
                           "--input-format lines if this is no table",
                           what, describe(columns), option));
  }

  [[nodiscard]] std::optional<std::size_t> find_label_column(
      std::optional<std::size_t> strings) const {
    if (options_.label_column == "none") return std::nullopt;
    if (!options_.label_column.empty())
      return column_named(options_.label_column, "--label-column");
    if (layout_.width == 1) return std::nullopt;
    if (const auto named = column_called(names_labels, "labels", "--label-column")) return named;

    // Failing the usual labels, a few values that repeat are classes under other names.
    std::vector<std::size_t> best;
    std::size_t best_score = 1;
    for (const std::size_t column : all_columns()) {
      const std::size_t labels = probe_.count_labels(column, first_row_);
      const std::size_t values = probe_.count_values(column, first_row_);
      const bool few_values = values > 1 && values <= 12 && values * 2 <= data_rows() + 2;
      const bool has_positive = !options_.positive_label.empty() && labels > 0;
      const bool repeats = values < data_rows() || labels == data_rows();
      const bool usual = labels * 2 >= data_rows() && (repeats || labels + 1 == data_rows());
      const std::size_t score =
          usual || has_positive ? 1 + labels : std::size_t{few_values && repeats};
      if (column == strings || score < best_score) continue;
      if (score > best_score) best.clear();
      best_score = score;
      best.push_back(column);
    }
    return only_one_of(best, "labels", "--label-column");
  }

  /// Rows above the first label are a title or a header, unless they look like data.
  void skip_unnamed_header(std::optional<std::size_t> strings, const Context& context) {
    if (!layout_.label_column) return;
    const std::size_t labels = *layout_.label_column;
    const std::vector<Row>& rows = probe_.rows();
    for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
      const bool repeated =
          probe_.count_values(labels, row) == probe_.count_values(labels, row + 1);
      if (probe_.is_label(rows[row][labels]) || (repeated && !rows[row][labels].empty())) return;
      const auto stands_out = [&](std::size_t column) {
        return column != labels && column == strings.value_or(column) &&
               probe_.stands_out(row, column);
      };
      const auto rest = std::span(rows[row].cells).subspan(1);
      const bool title =
          std::ranges::all_of(rest, &std::string_view::empty) && probe_.stands_out(row, 0);
      const bool header =
          !is_missing_label(rows[row][labels]) && std::ranges::any_of(all_columns(), stands_out);
      if (!title && !header && !rows[row][0].starts_with("# ")) return;
      start_below(row);
      context.note(text_.about(rows[row].line,
                               "skipped as a title or header; if it is data, mend "
                               "its label or pass --header no"));
    }
  }

  /// Such as the index that pandas writes.
  [[nodiscard]] bool counts_rows(std::size_t column) const {
    const auto rows = std::span(probe_.rows()).subspan(first_row_);
    if (column < layout_.header.size()) {
      const std::string& name = layout_.header[column];
      if (name.empty() || equal_in_any_case(name, "id")) return true;
    }
    const auto start = parse_count(rows.front()[column]);
    for (std::size_t row = 0; start && row < rows.size(); ++row) {
      if (rows[row][column] != std::to_string(*start + row)) return false;
    }
    return start && rows.size() > 2;
  }

  [[nodiscard]] std::size_t find_string_column() const {
    std::vector<std::size_t> columns = all_columns();
    std::erase(columns, layout_.label_column);
    if (columns.empty()) return 0;
    const auto drop_unless_all = [&](const auto& unlikely) {
      if (!std::ranges::all_of(columns, unlikely)) std::erase_if(columns, unlikely);
    };
    drop_unless_all(
        [&](std::size_t column) { return probe_.count_values(column, first_row_) == 0; });
    if (data_rows() > 0) drop_unless_all([&](std::size_t column) { return counts_rows(column); });
    if (!layout_.header.empty() && equal_in_any_case(layout_.header[columns.front()], "id")) {
      text_.fail(
          0, "no column holds strings; if the ids are the strings, say so with --string-column");
    }
    return *only_one_of(columns, "strings", "--string-column");
  }

  const Text& text_;
  const ReadOptions& options_;
  TableProbe probe_;
  TableLayout layout_;
  std::size_t first_row_ = 0;  // Of the data, among the probe's rows.
};

}  // namespace

std::optional<char> find_delimiter(const Text& text, const ReadOptions& options) {
  std::optional<char> best;
  std::size_t best_evidence = 0;
  for (const char delimiter : {'\t', ',', ';', '|', ' '}) {
    if (delimiter == ' ' && best) break;
    const TableProbe probe(text.contents(), delimiter, options.positive_label);
    const std::size_t evidence = table_evidence(probe, delimiter);
    if (evidence <= best_evidence) continue;
    best = delimiter;
    best_evidence = evidence;
  }
  if (best) return best;
  const TableProbe column(text.contents(), kNoDelimiter, {});
  if (has_table_name(text) || column.named_header() == 0) return kNoDelimiter;
  return std::nullopt;
}

TableLayout find_layout(const Text& text, const ReadOptions& options, const Context& context) {
  const char delimiter = find_delimiter(text, options).value_or(kNoDelimiter);
  return LayoutFinder(text, options, delimiter).find(context);
}

}  // namespace nerode
