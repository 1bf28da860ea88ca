#include "formats/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "formats/csv.hpp"
#include "formats/find_splitting.hpp"
#include "formats/label_reader.hpp"
#include "formats/lists.hpp"
#include "formats/table_probe.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMaxColumns = 1000;

using Column = std::optional<std::size_t>;
using Columns = std::vector<std::size_t>;

/// How strongly the rows look like a table; 0 if not at all. `symbols` says that the delimiter may
/// well be part of the strings.
std::size_t table_evidence(const TableProbe& probe, char delimiter, bool symbols) {
  const std::size_t rows = probe.rows().size();
  if (probe.width() < 2 || probe.width() > kMaxColumns) return 0;
  std::vector<std::size_t> labels(probe.width());
  for (std::size_t column = 0; column < labels.size(); ++column)
    labels[column] = probe.count_labels(column, 0);
  std::ranges::sort(labels, std::greater());
  if (delimiter == ' ') {  // Anything more than a label beside one run of characters is tokens.
    const bool narrow =
        std::ranges::all_of(probe.rows(), [](const auto& row) { return row.cells.size() <= 2; });
    return narrow && !symbols && labels[0] + 1 >= rows && labels[0] * 2 > rows &&
                   labels[1] * 2 <= rows
               ? labels[0]
               : 0;
  }
  const bool labelled = labels[0] * 2 >= rows && probe.full_rows() * 2 >= rows;
  const bool even = delimiter != '|' && !symbols && rows > 1 && probe.full_rows() * 10 >= rows * 9;
  const auto header = probe.named_header();
  const bool named = header && probe.rows()[*header].cells.size() > 1;
  return named || labelled || even ? (named ? 4 * rows : 0) + 2 * labels[0] + probe.full_rows() : 0;
}

/// Works out a table's layout from its first rows, one question at a time.
class ColumnFinder {
 public:
  ColumnFinder(const Text& text, char delimiter, bool table, const ReadOptions& options)
      : text_(text),
        options_(options),
        probe_(text.contents(), delimiter, options.positive_label),
        layout_{.format = table ? InputFormat::table : InputFormat::lines,
                .delimiter = delimiter,
                .width = std::max<std::size_t>(probe_.width(), 1)} {}

  Layout find(const Context& context) && {
    if (probe_.rows().empty()) return layout_;
    if (options_.header != false) take_header();
    Column strings = given(options_.string_column, "--string-column");
    strings = find_events(strings);
    if (!strings)
      strings = only(called(Role::strings, Role::strings_or_events, Role::strings_or_ids),
                     "strings", "--string-column");
    layout_.label_column = find_labels(strings);
    const bool unsure = !options_.header && layout_.header.empty();
    if (unsure && layout_.label_column) skip_rows_above_labels(strings, context);
    layout_.string_column = strings ? *strings : find_strings();
    if (unsure && first_row_ == 0) doubt_first_row();
    if (layout_.string_column == layout_.label_column ||
        layout_.string_column == layout_.id_column) {
      text_.fail(0, "--string-column names the column of the labels or the ids");
    }
    return layout_;
  }

 private:
  [[nodiscard]] std::vector<std::string_view> cells(std::size_t column) const {
    return probe_.column(column, first_row_);
  }
  [[nodiscard]] std::size_t data_rows() const { return probe_.rows().size() - first_row_; }

  template <typename Test>
  [[nodiscard]] Columns columns_where(Test test) const {
    Columns columns(layout_.width);
    std::iota(columns.begin(), columns.end(), 0);
    std::erase_if(columns, std::not_fn(test));
    return columns;
  }
  [[nodiscard]] Role role(std::size_t column) const {
    return column < layout_.header.size() ? role_of(layout_.header[column]) : Role::unknown;
  }
  template <typename... Roles>
  [[nodiscard]] Columns called(Roles... roles) const {
    return columns_where([&](std::size_t column) {
      return column != layout_.id_column && ((role(column) == roles) || ...);
    });
  }

  /// Each column by its number and its name, or else one of its cells.
  [[nodiscard]] std::string describe(const Columns& columns) const {
    std::string list;
    for (const std::size_t column :
         std::span(columns).first(std::min<std::size_t>(columns.size(), 8))) {
      const std::string_view cell =
          layout_.header.empty() ? cells(column)[0] : layout_.header[column];
      list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", column + 1, quoted_excerpt(cell));
    }
    return columns.size() > 8 ? list + " and more" : list;
  }

  [[nodiscard]] Column only(const Columns& columns, std::string_view what,
                            std::string_view option) const {
    if (columns.size() <= 1) return columns.empty() ? Column() : columns[0];
    text_.fail(
        probe_.rows()[0].line,
        fmt::format(
            "the {} could be in columns {}; choose with {} NUMBER. If each row is one event, pass "
            "--id-column; if this is no table, --input-format lines or --separator",
            what, describe(columns), option));
  }

  [[nodiscard]] Column given(const std::string& name, std::string_view option) const {
    if (name.empty() || name == "none") return std::nullopt;
    if (const auto number = parse_count(name); number && *number >= 1 && *number <= layout_.width)
      return *number - 1;
    const auto found = std::ranges::find(layout_.header, name);
    if (found != layout_.header.end()) return found - layout_.header.begin();
    text_.fail(0, fmt::format("{} {}: there is no such column; the table has {}", option, name,
                              describe(columns_where([](std::size_t) { return true; }))));
  }

  [[noreturn]] void refuse_first_row(std::size_t row) const {
    text_.fail(
        probe_.rows()[row].line,
        fmt::format("{} could be a header or data; say which with --header yes or --header no",
                    quoted_excerpt(probe_.rows()[row].cells[0])));
  }

  void start_below(std::size_t row) {
    first_row_ = row + 1;
    layout_.first_line = probe_.rows()[row].line + 1;
  }

  [[nodiscard]] std::optional<std::size_t> find_header() const {
    const auto& rows = probe_.rows();
    for (const std::string& name :
         {options_.string_column, options_.label_column, options_.id_column}) {
      const auto found = std::ranges::find_if(
          rows, [&](const auto& row) { return std::ranges::count(row.cells, name) > 0; });
      if (!name.empty() && name != "none" && !parse_count(name) && found != rows.end())
        return found - rows.begin();
    }
    if (const auto named = probe_.named_header()) {
      if (layout_.format == InputFormat::table || options_.header) return named;
      // Among plain lines, "word" may be one of the strings.
      const std::vector<std::string_view> lines = probe_.column(0, *named);
      if (*named > 0 || is_spelled(lines[0], options_.expected) ||
          (options_.expected.alphabet.size() == 0 && bytes_of_their_own(lines)[0] < 2)) {
        if (*named == 0) refuse_first_row(0);
        return std::nullopt;
      }
      return named;
    }
    const std::size_t full =
        std::ranges::find_if(rows,
                             [&](const auto& row) { return row.cells.size() >= layout_.width; }) -
        rows.begin();
    const bool tops_row_numbers = layout_.width > 1 && !parse_count(rows[full].cells[0]) &&
                                  counts_rows(probe_.column(0, full + 1)) &&
                                  probe_.count_labels(0, full + 1) + full + 1 < rows.size();
    return options_.header == true || tops_row_numbers ? std::optional(full) : std::nullopt;
  }

  void take_header() {
    const auto header = find_header();
    if (!header) return;
    start_below(*header);
    layout_.header.assign(probe_.rows()[*header].cells.begin(), probe_.rows()[*header].cells.end());
    // R leaves out the cell above its row names.
    if (counts_rows(cells(0)) && std::ranges::count(cells(layout_.header.size()), "") == 0) {
      layout_.header.emplace(layout_.header.begin());
    }
    layout_.width = layout_.header.size();
  }

  /// Events of different strings may alternate for long, so this looks at the whole file.
  [[nodiscard]] bool repeats(std::size_t column) const {
    std::deque<std::string> rewritten;
    std::unordered_set<std::string_view> seen;
    for (CsvRows row(text_.contents(), layout_.delimiter, rewritten); row.next();) {
      const std::string_view cell = column < row.cells().size() ? row.cells()[column] : "";
      if (!cell.empty() && cell != layout_.header[column] && !seen.insert(cell).second) return true;
    }
    return false;
  }

  /// Sets the column of ids if each row is one event, and then gives that of the events.
  Column find_events(Column strings) {
    layout_.id_column = given(options_.id_column, "--id-column");
    Columns events = strings ? Columns{*strings} : called(Role::events);
    const bool named = !events.empty() && role(events[0]) == Role::events;
    if (events.empty()) events = called(Role::strings_or_events);
    const bool whole_strings =
        strings ? role(*strings) == Role::strings : !called(Role::strings).empty();
    if (options_.id_column.empty() && !events.empty() && !whole_strings) {
      Columns ids = called(Role::ids, Role::strings_or_ids);
      std::erase_if(ids,
                    [&](std::size_t column) { return column == events[0] || !repeats(column); });
      if (named) {
        layout_.id_column = only(ids, "ids", "--id-column");
      } else if (!ids.empty() && count_values(cells(ids[0])) * 3 <= data_rows() * 2) {
        text_.fail(0, fmt::format("each row could be a string, or one event of the string with its "
                                  "id; say which with "
                                  "--id-column none or --id-column {}",
                                  ids[0] + 1));
      }
    }
    return layout_.id_column ? only(events, "events", "--string-column") : strings;
  }

  [[nodiscard]] Column find_labels(Column strings) const {
    if (!options_.label_column.empty() || layout_.width == 1)
      return given(options_.label_column, "--label-column");
    const bool unread = options_.label_use == LabelUse::ignored || options_.labelled_elsewhere();
    Columns best = called(Role::labels, layout_.id_column ? Role::event_labels : Role::labels);
    std::size_t best_score = best.empty() ? 1 : SIZE_MAX;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      const std::size_t labels = probe_.count_labels(column, first_row_);
      const std::size_t values = count_values(cells(column));
      const bool repeated = values < data_rows() || labels == data_rows();
      const bool usual = (labels * 2 >= data_rows() && (repeated || labels + 1 == data_rows()) &&
                          !(labels < values && counts_rows(cells(column)))) ||
                         (!options_.positive_label.empty() && labels > 0);
      // Failing the usual labels, a few values that repeat are classes under other names.
      const bool classes = repeated && values > 1 && values <= 12 &&
                           values * 2 <= data_rows() + 2 && !layout_.id_column &&
                           !(unread && strings);
      const std::size_t score = usual ? 1 + labels : std::size_t{classes};
      if (column == strings || column == layout_.id_column || role(column) == Role::ids ||
          score < best_score)
        continue;
      if (score > best_score) best.clear();
      best_score = score;
      best.push_back(column);
    }
    return unread && strings && best.size() > 1 ? Column() : only(best, "labels", "--label-column");
  }

  /// Rows above the first label are a title or a header, unless they look like data.
  void skip_rows_above_labels(Column strings, const Context& context) {
    while (data_rows() > 1) {
      const TableProbe::Row& row = probe_.rows()[first_row_];
      const std::vector<std::string_view> labels = cells(*layout_.label_column);
      if (probe_.is_label(labels[0]) ||
          (!labels[0].empty() && std::ranges::count(labels, labels[0]) > 1))
        return;
      const auto stands_out = [&](std::size_t column) {
        return bytes_of_their_own(cells(column))[0] > 1 &&
               !is_spelled(cells(column)[0], options_.expected);
      };
      const bool title =
          std::ranges::all_of(std::span(row.cells).subspan(1), &std::string_view::empty) &&
          stands_out(0);
      const bool named = !is_missing_label(labels[0]) && !labels[0].starts_with('#');
      const auto is_name = [&](std::size_t column) {
        return named && column != layout_.label_column && column == strings.value_or(column) &&
               stands_out(column);
      };
      if (!title && columns_where(is_name).empty() && !row.cells[0].starts_with("# ")) {
        // Where labels are read, the odd one gets its error there.
        if (named && options_.label_use == LabelUse::ignored &&
            probe_.count_labels(*layout_.label_column, 0) > 0)
          refuse_first_row(first_row_);
        return;
      }
      context.note(text_.about(
          row.line,
          "skipped as a title or header; if it is data, mend its label or pass --header no"));
      start_below(first_row_);
    }
  }

  [[nodiscard]] std::size_t find_strings() const {
    Columns columns = columns_where([&](std::size_t column) {
      return column != layout_.label_column && column != layout_.id_column;
    });
    if (columns.empty()) return 0;
    const auto drop_unless_all = [&](const auto& unlikely) {
      if (!std::ranges::all_of(columns, unlikely)) std::erase_if(columns, unlikely);
    };
    drop_unless_all([&](std::size_t column) { return count_values(cells(column)) == 0; });
    drop_unless_all([&](std::size_t column) {
      const bool unnamed = column < layout_.header.size() && layout_.header[column].empty();
      const bool id = role(column) == Role::ids && count_values(cells(column)) == data_rows();
      return unnamed || id || counts_rows(cells(column));
    });
    drop_unless_all(
        [&](std::size_t column) { return !mostly_spelled(cells(column), options_.expected); });
    if (columns.size() == 1 && role(columns[0]) == Role::ids) {
      text_.fail(
          0, "no column holds strings; if the ids are the strings, say so with --string-column");
    }
    return *only(columns, "strings", "--string-column");
  }

  /// With no label to tell, a first string with symbols that no other has may be a title or header.
  void doubt_first_row() const {
    const std::vector<std::string_view> strings = cells(layout_.string_column);
    const bool numbered_columns =
        counts_rows(probe_.rows()[0].cells) && probe_.rows()[0].cells[0] == "0";
    if (strings.size() < 2 || (layout_.label_column && !numbered_columns) ||
        is_spelled(strings[0], options_.expected))
      return;
    const std::vector<std::size_t> own = bytes_of_their_own(strings);
    const std::size_t others = *std::max_element(own.begin() + 1, own.end());
    const std::size_t bytes =
        std::accumulate(strings.begin() + 1, strings.end(), std::size_t{0},
                        [](std::size_t sum, auto text) { return sum + text.size(); });
    const bool table = layout_.format == InputFormat::table;
    const bool alone = others == 0 && (bytes >= (table ? 30 : 100));
    const bool unspelled = table && options_.expected.alphabet.size() > 0 &&
                           mostly_spelled(Cells(strings).subspan(1), options_.expected);
    if ((alone && own[0] > (table ? 0 : 1)) ||
        (table && own[0] > 2 * others + 1 && !holds_blank(strings[0])) || (unspelled && own[0] > 0))
      refuse_first_row(0);
  }

  const Text& text_;
  const ReadOptions& options_;
  TableProbe probe_;
  Layout layout_;
  std::size_t first_row_ = 0;  // Of the data, among the probe's rows.
};

}  // namespace

char find_delimiter(const Text& text, Cells lines, const ReadOptions& options) {
  if (lines.empty() || are_lists(lines) || are_lists(lines.subspan(1))) return kNoDelimiter;
  const bool spelled =
      options.label_use != LabelUse::needed && mostly_spelled(lines, options.expected);
  char best = kNoDelimiter;
  std::size_t best_evidence = 0;
  for (const char delimiter : {'\t', ',', ';', '|', ' '}) {
    if (delimiter == ' ' && best != kNoDelimiter) break;
    const TableProbe probe(text.contents(), delimiter, options.positive_label);
    const bool separates = trimmed(options.separator) == std::string_view(&delimiter, 1);
    if (separates && !probe.named_header() && text.contents().find('"') == std::string_view::npos)
      continue;
    if (const std::size_t evidence = table_evidence(probe, delimiter, spelled);
        evidence > best_evidence) {
      best = delimiter;
      best_evidence = evidence;
    }
  }
  return best;
}

Layout find_table_layout(const Text& text, char delimiter, bool surely_table,
                         const ReadOptions& options, const Context& context) {
  std::string name = upper_cased(text.name());
  if (name.ends_with(".GZ")) name.resize(name.size() - 3);
  const auto is_quoted = [](std::string_view line) {
    return line.size() > 1 && line[0] == '"' && line.back() == '"';
  };
  const std::vector<std::string_view> lines = first_lines(text);
  const bool table =
      surely_table || delimiter != kNoDelimiter || name.ends_with(".CSV") ||
      name.ends_with(".TSV") ||
      (lines.size() > 1 && std::ranges::all_of(lines, is_quoted) &&
       options.expected.alphabet.find("\"") == kNoSymbol && !options.split_is_given());
  Layout layout = ColumnFinder(text, delimiter, table, options).find(context);
  if (!layout.header.empty()) layout.format = InputFormat::table;
  return layout;
}

}  // namespace nerode
