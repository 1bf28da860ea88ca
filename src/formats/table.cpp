#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "formats/csv.hpp"
#include "formats/parsers.hpp"

namespace nerode {
namespace {

void check_row_width(const Text& text, const CsvRows& row, const Layout& layout) {
  const std::vector<std::string_view>& cells = row.cells();
  if (cells.size() > layout.width &&
      !std::ranges::all_of(std::span(cells).subspan(layout.width), &std::string_view::empty)) {
    text.fail(row.line(), fmt::format("{} cells in a table of {} columns; put quotes around a "
                                      "string that holds '{}'",
                                      cells.size(), layout.width, layout.delimiter));
  }
  // An editor may have stripped the tab before an empty last string, and nothing else may be short.
  if (std::max(layout.label_column, layout.id_column) >= cells.size() ||
      layout.string_column > cells.size() ||
      (layout.string_column == cells.size() && !is_blank(layout.delimiter))) {
    text.fail(row.line(), fmt::format("the row {} has {} of the table's {} columns",
                                      quoted_excerpt(cells.front()), cells.size(), layout.width));
  }
}

/// Two quotes that were never meant as a pair make one cell of all the rows between them.
void check_quotes(const Text& text, const CsvRows& row, const Layout& layout) {
  if (row.last_line() == row.line()) return;
  std::size_t filled = 0;
  std::size_t whole_rows = 0;
  for (Lines lines(row.text()); lines.next_filled(); ++filled) {
    const std::size_t delimiters = std::ranges::count(lines.line(), layout.delimiter);
    whole_rows += delimiters + 1 >= layout.width ? 1 : 0;
  }
  // NumPy wraps a long list.
  if (whole_rows * 4 < filled * 3 || (layout.width == 1 && row.cells()[0].starts_with('['))) return;
  text.fail(
      row.line(),
      fmt::format(
          "a quote opens here and closes on line {}, with whole rows in between; remove them, "
          "or write a quote that is a symbol as \"\" inside quotes",
          row.last_line()));
}

/// Gathers one event a row into a string for each id, in the order in which the ids first come.
class EventGroups {
 public:
  EventGroups(const Text& text, Records& records) : text_(text), records_(records) {}

  void add(std::string_view id, std::string_view event, std::optional<std::string_view> output,
           std::size_t line, Label label) {
    if (id.empty()) text_.fail(line, "the event has no id");
    Group& group = group_of(id, line);
    Record& record = records_.rows[group.row];
    // An empty event lets an id stand for the empty string, or carry a Moore machine's first
    // output.
    if (!event.empty()) record.text = event;
    gather(event, group.row, line, records_.events);
    if (output) {
      if (output->empty() && !event.empty())
        text_.fail(line, "the event has no output; write ? if it is not known");
      gather(*output, group.row, line, records_.event_outputs);
    }
    if (label == Label::unknown || label == record.label) return;
    if (record.label != Label::unknown) {
      text_.fail(line, fmt::format("the id {} has another label on line {}; if each event has an "
                                   "output of its own, name the column with ‹output-column›",
                                   quoted_excerpt(id), group.label_line));
    }
    record.label = label;
    group.label_line = line;
  }

 private:
  struct Group {
    std::size_t row = 0;

    std::size_t label_line = 0;
  };

  void gather(std::string_view token, std::size_t row, std::size_t line,
              GatheredTokens& tokens) const try {
    tokens.rows.resize(records_.rows.size());
    if (token = trimmed(token); !token.empty())
      tokens.rows[row].push_back(tokens.table.symbol_of(token));
  } catch (const InputError& error) {
    text_.fail(line, error.what());
  }

  Group& group_of(std::string_view id, std::size_t line) {
    if (last_ != nullptr && last_->first == id) return last_->second;  // Most come in runs.
    const auto [entry, added] = groups_.try_emplace(id, Group{records_.rows.size()});
    if (added) records_.add({}, line);
    last_ = &*entry;
    return entry->second;
  }

  const Text& text_;
  Records& records_;
  std::unordered_map<std::string_view, Group> groups_;
  std::pair<const std::string_view, Group>* last_ = nullptr;
};

bool is_no_data(std::span<const std::string_view> cells, const Layout& layout) {
  // With no label beside it, an empty cell in a table's only column is still a string.
  if (layout.width == 1) return false;
  return std::ranges::all_of(cells, &std::string_view::empty) ||
         std::ranges::equal(cells, layout.header) ||  // Tables joined end to end.
         (cells.size() == 1 && cells.front().starts_with("# "));
}

}  // namespace

void parse_table(const Text& text, LabelUse use, LabelReader& labels, Records& records) {
  const Layout& layout = records.layout;
  if (!layout.id_column) records.rows.reserve(std::ranges::count(text.contents(), '\n') + 1);
  EventGroups events(text, records);
  for (CsvRows row(text.contents(), layout.delimiter, records.rewritten); row.next();) {
    const std::vector<std::string_view>& cells = row.cells();
    if (row.line() < layout.first_line || is_no_data(cells, layout)) continue;
    // With spaces between columns, an empty string leaves its label alone on the line.
    if (layout.delimiter == ' ' && cells.size() == 1 && layout.label_column && !layout.id_column) {
      records.add({}, row.line(), labels.read(cells.front(), row.line()));
      continue;
    }
    check_quotes(text, row, layout);
    check_row_width(text, row, layout);
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : "";
    };
    const std::string_view string = cell(layout.string_column);
    const auto output = layout.output_column && use == LabelUse::needed
                            ? std::optional(cell(*layout.output_column))
                            : std::nullopt;
    const Label label =
        layout.label_column ? labels.read(cells[*layout.label_column], row.line()) : Label::unknown;
    if (layout.id_column) {
      events.add(cells[*layout.id_column], string, output, row.line(), label);
    } else {
      records.add(string, row.line(), label);
      if (output) records.outputs.push_back(*output);
    }
  }
}

}  // namespace nerode
