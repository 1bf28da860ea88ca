// Each question starts from the columns that are left, keeps the likelier ones, and needs one.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "formats/find_splitting.hpp"
#include "formats/lists.hpp"
#include "formats/table_layout.hpp"

namespace nerode {
namespace {

struct Column {
  std::size_t place;
  std::string_view name;  ///< In the header, or else its first cell.
  Role role;
  std::vector<std::string_view> cells;
  std::size_t values = count_values(cells);

  [[nodiscard]] bool repeats() const { return values < cells.size(); }
};

using Columns = std::vector<Column>;
using Place = std::optional<std::size_t>;

Columns where(Columns columns, const auto& test) {
  std::erase_if(columns, [&](const Column& column) { return !test(column); });
  return columns;
}

Columns called(const Columns& columns, auto... roles) {
  return where(columns, [&](const Column& column) { return ((column.role == roles) || ...); });
}

void prefer(Columns& columns, const auto& test) {
  if (Columns kept = where(columns, test); !kept.empty()) columns = std::move(kept);
}

std::string describe(const Columns& columns) {
  std::string list;
  for (const Column& column : std::span(columns).first(std::min<std::size_t>(columns.size(), 8))) {
    list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", column.place + 1,
                        quoted_excerpt(column.name));
  }
  return columns.size() > 8 ? list + " and more" : list;
}

/// The columns that no question has taken yet.
struct OpenColumns {
  const Text& text;
  std::size_t line;
  Columns left = {};

  /// Takes the one choice, if there is any.
  Place take(const Columns& choices, std::string_view option) {
    if (choices.empty()) return std::nullopt;
    if (choices.size() > 1) {
      text.fail(
          line,
          fmt::format("columns {} are as likely; choose with {} NUMBER. If each row is one event, "
                      "pass ‹id-column›; if this is no table, ‹input-format lines› or ‹separator›",
                      describe(choices), option));
    }
    const std::size_t place = choices[0].place;
    std::erase_if(left, [&](const Column& column) { return column.place == place; });
    return place;
  }

  Place take_given(const std::string& name, std::string_view option) {
    if (name.empty() || name == "none") return std::nullopt;
    Columns choices =
        where(left, [&](const Column& column) { return parse_count(name) == column.place + 1; });
    if (choices.empty())
      choices = where(left, [&](const Column& column) { return column.name == name; });
    if (!choices.empty()) return take(choices, option);
    text.fail(0, fmt::format("{} {}: there is no such column; the table has {}", option, name,
                             describe(left)));
  }
};

/// Whether some id has two different cells.
bool varies_by_event(const Column& column, const Column& ids) {
  std::map<std::string_view, std::string_view> first;
  for (std::size_t row = 0; row < ids.cells.size(); ++row) {
    const std::string_view cell = column.cells[row];
    if (!cell.empty() && first.try_emplace(ids.cells[row], cell).first->second != cell) return true;
  }
  return false;
}

/// Of the ids, if the header says that each row is one event.
Columns likely_ids(const Text& text, const Columns& left, const Expected& expected) {
  Columns ids = called(left, Role::ids, Role::strings_or_ids);
  prefer(ids, [](const Column& column) { return column.values > 0; });
  prefer(ids, std::mem_fn(&Column::repeats));
  if (ids.empty() || !called(left, Role::strings).empty()) return {};
  // The first events may all be of different strings, but then they are few kinds.
  const auto repeats_often = [](const Column& column) {
    return column.values * 3 <= column.cells.size() * 2;
  };
  if (const Columns events = called(left, Role::events); !events.empty()) {
    return ids[0].repeats() || repeats_often(events[0]) ? ids : Columns();
  }
  if (called(left, Role::strings_or_events).empty()) return {};
  const Columns outputs = called(left, Role::outputs);
  if (expected.labelling.traces() != Traces::none && ids[0].repeats()) return ids;
  if (!repeats_often(ids[0])) return {};
  if (!outputs.empty() && varies_by_event(outputs[0], ids[0])) return ids;
  text.fail(0, fmt::format("each row could be a string, or one event of the string with its id; "
                           "say which with ‹id-column none› or ‹id-column {}›",
                           ids[0].place + 1));
}

/// Whether nearly every cell has a token for each symbol of its string, or one more. Some cell must
/// have `least`, since a class may have a name of several words.
bool follow_lengths(Texts cells, Texts strings, std::size_t least) {
  const bool tokens = std::ranges::any_of(strings, holds_blank);
  std::size_t fitting = 0;
  std::size_t most = 0;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const std::size_t outputs = count_tokens(cells[row]);
    fitting += outputs - (tokens ? count_tokens(strings[row]) : strings[row].size()) <= 1 ? 1 : 0;
    most = std::max(most, outputs);
  }
  return most >= least && fitting * 10 >= cells.size() * 9;
}

/// Those that hold an output for each input, and not one label for each string.
Columns likely_outputs(const Columns& left, const TableProbe& probe, Texts strings,
                       const std::optional<Column>& ids, const Expected& expected) {
  return where(called(left, Role::outputs, Role::labels), [&](const Column& column) {
    const bool named = column.role == Role::outputs;
    if (ids)
      return named &&
             (varies_by_event(column, *ids) || expected.labelling.traces() != Traces::none);
    const Texts cells = column.cells;
    if (named && upper_cased(column.name).ends_with('S'))
      return probe.count_labels(cells) * 4 < cells.size() * 3 ||
             std::ranges::any_of(cells, holds_blank);
    return are_lists(cells) || follow_lengths(cells, strings, named ? 2 : 3);
  });
}

Columns likely_labels(Columns left, const TableProbe& probe, bool events, bool positive_given) {
  if (Columns named =
          called(left, Role::labels, Role::outputs, events ? Role::event_labels : Role::labels);
      !named.empty())
    return named;
  const auto score = [&](const Column& column) -> std::size_t {
    const std::size_t labels = probe.count_labels(column.cells);
    const std::size_t rows = column.cells.size();
    if (column.role == Role::ids || (labels < rows && counts_rows(column.cells))) return 0;
    if (positive_given ? labels > 0
                       : labels * 2 >= rows && (column.repeats() || labels + 1 >= rows))
      return 1 + labels;
    // Failing the usual labels, a few values that repeat are classes under other names.
    return !events && column.repeats() && column.values > 1 &&
           column.values <= std::min<std::size_t>(12, rows / 2 + 1);
  };
  std::size_t best = 1;
  for (const Column& column : left) best = std::max(best, score(column));
  return where(std::move(left), [&](const Column& column) { return score(column) == best; });
}

Columns likely_strings(Columns left, const Expected& expected) {
  prefer(left, [](const Column& column) { return column.values > 0; });
  prefer(left, [](const Column& column) { return !counts_rows(column.cells); });
  prefer(left, [](const Column& column) { return column.role != Role::ids || column.repeats(); });
  prefer(left, [&](const Column& column) { return mostly_spelled(column.cells, expected); });
  return left.size() == 1 && !called(left, Role::ids, Role::labels, Role::outputs).empty()
             ? Columns()
             : left;
}

}  // namespace

void find_columns(const Text& text, const TableProbe& probe, std::size_t first_row,
                  const ReadOptions& options, Layout& layout) {
  OpenColumns open{text, probe.rows()[0].line};
  for (std::size_t place = 0; place < layout.width; ++place) {
    const std::vector<std::string_view> cells = probe.column(place, first_row);
    const std::string_view name = layout.header.empty() ? cells[0] : layout.header[place];
    const Role role = layout.header.empty() ? Role::unknown
                      : name.empty()        ? Role::ids
                                            : role_of(name);
    open.left.push_back({place, name, role, cells});
  }
  const Columns all = open.left;
  layout.output_column = open.take_given(options.output_column, "‹output-column›");
  layout.id_column = open.take_given(options.id_column, "‹id-column›");
  if (options.id_column.empty())
    layout.id_column = open.take(likely_ids(text, open.left, options.expected), "‹id-column›");
  const bool events = layout.id_column.has_value();
  Place strings = open.take_given(options.string_column, "‹string-column›");
  layout.label_column = open.take_given(options.label_column, "‹label-column›");
  if (!strings && events) strings = open.take(called(open.left, Role::events), "‹string-column›");
  if (!strings)
    strings =
        open.take(called(open.left, Role::strings, Role::strings_or_events, Role::strings_or_ids),
                  "‹string-column›");
  if (strings && options.output_column.empty() && options.label_column.empty() &&
      !options.labelled_elsewhere()) {
    const auto ids = events ? std::optional(all[*layout.id_column]) : std::nullopt;
    layout.output_column =
        open.take(likely_outputs(open.left, probe, all[*strings].cells, ids, options.expected),
                  "‹output-column›");
  }
  if (layout.output_column && (layout.label_column || options.labelled_elsewhere() ||
                               !options.positive_label.empty() || options.majority_vote)) {
    text.fail(0,
              "traces have outputs in place of labels, so no option for labels applies; if the "
              "column holds classes, pass ‹output-column none›");
  }
  if (options.label_column.empty() && layout.width > 1 && !layout.output_column) {
    const Columns labels = likely_labels(open.left, probe, events, !options.positive_label.empty());
    const bool unread = options.label_use == LabelUse::ignored || options.labelled_elsewhere();
    if (!unread || !strings || labels.size() == 1)
      layout.label_column = open.take(labels, "‹label-column›");
  }
  if (!strings) strings = open.take(likely_strings(open.left, options.expected), "‹string-column›");
  if (!strings) text.fail(0, "no column holds strings; if one does, say so with ‹string-column›");
  layout.string_column = *strings;
}

}  // namespace nerode
