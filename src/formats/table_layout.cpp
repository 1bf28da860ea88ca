// A table's delimiter, and the rows above its data. table_columns.cpp says what its columns hold.
#include "formats/table_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/find_splitting.hpp"
#include "formats/lists.hpp"

namespace nerode {
namespace {

/// How strongly the rows look like a table; 0 if not at all. Even rows alone prove nothing if the
/// delimiter `may_be_symbol`.
std::size_t table_evidence(const TableProbe& probe, bool may_be_symbol) {
  constexpr std::size_t kMaxColumns = 1000;
  const std::size_t rows = probe.rows().size();
  if (probe.width() < 2 || probe.width() > kMaxColumns) return 0;
  std::size_t labels = 0;
  for (std::size_t column = 0; column < probe.width(); ++column)
    labels = std::max(labels, probe.count_labels(probe.column(column, 0)));
  const auto header = probe.named_header();
  const bool named = header && probe.rows()[*header].cells.size() > 1;
  const bool labelled = labels * 2 >= rows && probe.full_rows() * 2 >= rows;
  const bool even = !may_be_symbol && rows > 1 && probe.full_rows() * 10 >= rows * 9;
  return named || labelled || even ? (named ? 4 * rows : 0) + 2 * labels + probe.full_rows() : 0;
}

/// How a row differs from those below it.
struct RowContrast {
  bool tops_row_numbers = false;
  bool labelled = false;                       ///< As the data are.
  std::optional<std::string_view> label = {};  ///< Its cell in a column of labels.
  StrangeBytes strange = {};                   ///< Of the other cell that has most.
  bool expected = false;  ///< That cell is a usual name, or those below it fit the model.
};

RowContrast contrast_of(const TableProbe& probe, std::size_t row, const Expected& expected) {
  const Texts own = probe.rows()[row].cells;
  const bool numbers_columns = own[0] == "0" && counts_rows(own);  // As pandas does.
  RowContrast contrast;
  for (std::size_t place = 0; place < probe.width(); ++place) {
    const std::vector<std::string_view> column = probe.column(place, row);
    const std::string_view cell = column[0];
    const Texts below = Texts(column).subspan(1);
    contrast.tops_row_numbers |= below.size() > 2 && counts_rows(below) && !parse_count(cell);
    if (probe.width() > 1 && probe.count_labels(below) * 2 >= below.size()) {
      if (numbers_columns) continue;
      contrast.label = cell;
      contrast.labelled |=
          probe.starts_with_label(column) || cell.starts_with('#') ||
          (!cell.empty() && (is_missing_label(cell) || std::ranges::contains(below, cell)));
    } else if (!is_spelled(cell, expected) && strange_bytes(column).own > contrast.strange.own) {
      contrast.strange = strange_bytes(column);
      contrast.expected = mostly_spelled(below, expected) || role_of(cell) != Role::unknown;
    }
  }
  return contrast;
}

enum class RowKind { data, doubtful, header };

RowKind kind_of(const TableProbe& probe, std::size_t row, bool table, const ReadOptions& options) {
  const auto [tops_row_numbers, labelled, label, strange, expected] =
      contrast_of(probe, row, options.expected);
  if (probe.width() > 1 && (tops_row_numbers || probe.rows()[row].cells[0].starts_with("# ")))
    return RowKind::header;
  if (labelled) return RowKind::data;
  const bool lone = probe.width() > 1 && probe.is_lone(row);
  const bool above_header = lone && row + 2 < probe.rows().size() && !probe.is_lone(row + 1) &&
                            kind_of(probe, row + 1, table, options) != RowKind::data;
  if (above_header || (label && strange.own > 1)) return RowKind::header;
  if (label && (label->empty() || !options.positive_label.empty())) return RowKind::data;
  if (label) return lone ? RowKind::header : RowKind::doubtful;
  // With no label to tell, a table is likelier to have a header than plain lines are.
  const std::size_t grounds =
      (table ? 1 : 0) + (probe.rows().size() > (table ? 10 : 25) || (table && expected) ? 1 : 0);
  return grounds > 0 && strange.own + grounds > 2 && strange.own > 2 * strange.others
             ? RowKind::doubtful
             : RowKind::data;
}

/// Sets the header and the first line of data. Returns the first row of data among the probe's.
std::size_t find_data(const Text& text, const TableProbe& probe, const ReadOptions& options,
                      const Context& context, Layout& layout) {
  const auto& rows = probe.rows();
  std::optional<std::size_t> header = probe.named_header();
  for (std::size_t row = rows.size(); row-- > 0;) {
    for (const std::string& name :
         {options.string_column, options.label_column, options.id_column, options.output_column}) {
      if (!name.empty() && name != "none" && !parse_count(name) &&
          std::ranges::contains(rows[row].cells, name))
        header = row;
    }
  }
  const auto is_full = [&](const TableProbe::Row& row) {
    return row.cells.size() >= probe.width();
  };
  if (!header && options.header) header = std::ranges::find_if(rows, is_full) - rows.begin();
  const auto refuse = [&](std::size_t row) {
    text.fail(
        rows[row].line,
        quoted_excerpt(fmt::to_string(fmt::join(rows[row].cells, "', '"))) +
            " could be a header or data; mend it, or say which with ‹header yes› or ‹header no›");
  };
  // Among plain lines, "word" may be one of the strings.
  const bool table = layout.format == InputFormat::table;
  if (header && !table && !options.header &&
      (options.expected.alphabet.size() > 0 ? is_spelled(rows[*header].cells[0], options.expected)
                                            : strange_bytes(probe.column(0, *header)).own < 2))
    refuse(*header);

  std::size_t first = header ? *header + 1 : 0;
  for (; !header && first + 1 < rows.size(); ++first) {
    const RowKind kind = kind_of(probe, first, table, options);
    if (kind == RowKind::data) break;
    if (kind == RowKind::doubtful) refuse(first);
    context.note(text.about(rows[first].line,
                            "skipped as a title or header; if it is data, pass ‹header no›"));
  }
  if (first > 0) layout.first_line = rows[first - 1].line + 1;
  if (!header) return first;
  layout.format = InputFormat::table;
  layout.header.assign(rows[*header].cells.begin(), rows[*header].cells.end());
  // R leaves out the cell above its row names.
  if (counts_rows(probe.column(0, first)) &&
      !std::ranges::contains(probe.column(layout.header.size(), first), "")) {
    layout.header.emplace(layout.header.begin());
  }
  layout.width = layout.header.size();
  return first;
}

}  // namespace

char find_delimiter(const Text& text, Texts lines, const ReadOptions& options) {
  if (lines.empty() || are_lists(lines) || are_lists(lines.subspan(1))) return kNoDelimiter;
  const bool spelled =
      options.label_use != LabelUse::needed && mostly_spelled(lines, options.expected);
  const bool quoted = holds_any(lines.back(), "\"");
  std::pair<std::size_t, char> best{0, kNoDelimiter};
  for (const char delimiter : {'\t', ',', ';', '|', ' '}) {
    const TableProbe probe(text.contents(), delimiter, options);
    // What parts tokens parts columns too only if a header or quotes say so.
    const auto header = probe.named_header();
    const bool named = header && probe.rows()[*header].cells.size() == probe.width() &&
                       probe.full_rows() * 2 > lines.size();
    const bool parts_tokens =
        delimiter == ' ' || trimmed(options.separator) == std::string{delimiter};
    const bool headed = probe.width() == 2 && probe.rows()[0].cells.size() == 2 &&
                        probe.count_labels(probe.rows()[0].cells) == 0 &&
                        probe.full_rows() * 4 > lines.size() * 3 && !spelled;
    if (parts_tokens && (best.first > 0 || !(named || headed || quoted || options.names_columns())))
      continue;
    const std::size_t evidence = table_evidence(
        probe, spelled || delimiter == '|' || (parts_tokens && !options.names_columns()));
    if (evidence > best.first) best = {evidence, delimiter};
  }
  return best.second;
}

Layout find_table_layout(const Text& text, char delimiter, bool surely_table,
                         const ReadOptions& options, const Context& context) {
  const TableProbe probe(text.contents(), delimiter, options);
  const auto is_quoted = [](auto line) {
    return line.size() > 2 && line[0] == '"' && line.back() == '"';
  };
  const bool quoted = std::ranges::all_of(first_lines(text), is_quoted) &&
                      probe.rows().size() > 1 && !options.split_is_given();
  const bool table = surely_table || delimiter != kNoDelimiter || quoted ||
                     has_ending(text.name(), {".csv", ".tsv"});
  Layout layout{.format = table ? InputFormat::table : InputFormat::lines,
                .delimiter = delimiter,
                .width = std::max<std::size_t>(probe.width(), 1)};
  if (probe.rows().empty()) return layout;
  const std::size_t first =
      options.header == false ? 0 : find_data(text, probe, options, context, layout);
  find_columns(text, probe, first, options, layout);
  return layout;
}

}  // namespace nerode
