#include "formats/table_probe.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <set>

#include "formats/csv.hpp"

namespace nerode {

Role role_of(std::string_view name) {
  constexpr std::array<std::pair<Role, std::string_view>, 8> kNames = {{
      {Role::strings, " STRING SEQUENCE SEQ TEXT WORDS INPUTS TOKENS SYMBOLS EVENTS "},
      {Role::strings_or_events, " WORD INPUT TOKEN X "},
      {Role::strings_or_ids, " TRACE "},
      {Role::events, " SYMB SYMBOL EVENT EVENTID EVENTNAME EVENTTYPE ACTIVITY ACTION CONCEPTNAME "},
      {Role::labels, " LABEL CLASS TARGET CATEGORY RESULT MEMBER VERDICT VALID Y "},
      {Role::outputs, " OUTPUT RESPONSE "},
      {Role::event_labels, " TYPE "},
      {Role::ids, " ID CASE SESSION CASECONCEPTNAME "},
  }};
  // numpy puts '#' before a header, and FlexFringe writes ROLE:NAME.
  std::string word = upper_cased(name.substr(0, 40));
  const std::string prefix = word.substr(0, word.find(':'));
  const bool id = word.ends_with("_ID") || word.ends_with(" ID") || name.ends_with("Id") ||
                  name.ends_with("ID");
  std::erase_if(word, [](char mark) { return std::string_view("#_: -").contains(mark); });
  const std::string singular =
      word.size() > 3 && word.back() == 'S' ? word.substr(0, word.size() - 1) : "?";
  for (const std::string& form : {word, singular, prefix.contains(' ') ? "?" : prefix}) {
    for (const auto& [role, names] : kNames) {
      if (names.contains(' ' + form + ' ')) return role;
    }
  }
  return id ? Role::ids : Role::unknown;
}

bool is_known_label(std::string_view cell, const ReadOptions& options) {
  if (parse_label(cell) || (!cell.empty() && cell == options.positive_label)) return true;
  const Labelling& expected = options.expected.labelling;
  if (expected.traces() == Traces::none && expected.find(cell) != Label::unknown) return true;
  return parse_count(cell) && parse_count(cell) <= options.classes;
}

TableProbe::TableProbe(std::string_view text, char delimiter, const ReadOptions& options)
    : options_(options) {
  std::map<std::size_t, std::size_t> rows_of_width;
  for (CsvRows csv(text, delimiter, rewritten_); rows_.size() < kLinesProbed && csv.next();) {
    if (std::ranges::all_of(csv.cells(), &std::string_view::empty)) continue;
    rows_.push_back({csv.line(), csv.cells()});
    ++rows_of_width[csv.cells().size()];
  }
  for (const auto& [width, count] : rows_of_width) {
    if (count < full_rows_) continue;
    width_ = width;
    full_rows_ = count;
  }
}

std::vector<std::string_view> TableProbe::column(std::size_t column, std::size_t first_row) const {
  std::vector<std::string_view> cells;
  for (const Row& row : std::span(rows_).subspan(first_row)) {
    cells.push_back(column < row.cells.size() ? row.cells[column] : "");
  }
  return cells;
}

bool TableProbe::starts_with_label(Texts cells) const {
  const auto may_be_name = [](std::string_view cell) {
    return cell.size() > 5 && cell[0] >= 'A' && parse_label(cell);
  };
  return is_label(cells[0]) && (!may_be_name(cells[0]) || cells.size() == 1 ||
                                std::ranges::any_of(cells.subspan(1), may_be_name));
}

std::optional<std::size_t> TableProbe::named_header() const {
  constexpr std::size_t kMaxTitleRows = 20;
  const auto is_name = [](std::string_view cell) { return role_of(cell) != Role::unknown; };
  for (std::size_t row = 0; row < std::min(rows_.size(), kMaxTitleRows); ++row) {
    const Texts cells = rows_[row].cells;
    for (std::size_t place = 0; cells.size() >= width_ && place < cells.size(); ++place) {
      // "accept" and "accepted" are usual names too, whatever stands below them.
      const bool named = is_name(cells[place]) || upper_cased(cells[place]).starts_with("ACCEPT");
      if (!named && starts_with_label(column(place, row))) return std::nullopt;
    }
    const auto name = std::ranges::find_if(cells, is_name);
    if (std::ranges::count_if(cells, is_name) > 1) return row;
    if (name == cells.end() || name->size() == 1) continue;
    // A title may be one such word alone.
    if (is_lone(row) && row + 1 < rows_.size() && width_ > 1 &&
        std::ranges::any_of(rows_[row + 1].cells, is_name))
      continue;
    if (row == 0 || (is_lone(row - 1) && (width_ > 1 || rows_[row].line > rows_[row - 1].line + 1)))
      return row;
    if (strange_bytes(column(name - cells.begin(), row)).own > 1 && (width_ > 1 || row == 1))
      return row;
  }
  return std::nullopt;
}

std::size_t count_values(Texts cells) {
  const std::set<std::string_view> values(cells.begin(), cells.end());
  return values.size() - values.count("");
}

StrangeBytes strange_bytes(Texts cells) {
  std::vector<std::bitset<256>> bytes(cells.size());
  std::bitset<256> seen;
  std::bitset<256> shared;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    for (const unsigned char byte : cells[row].substr(0, 2000)) bytes[row].set(byte, byte != ' ');
    shared |= seen & bytes[row];
    seen |= bytes[row];
  }
  const auto strange = [&](const std::bitset<256>& own) { return (own & ~shared).count(); };
  StrangeBytes counts{strange(bytes[0])};
  for (const auto& other : std::span(bytes).subspan(1))
    counts.others = std::max(counts.others, strange(other));
  return counts;
}

bool counts_rows(Texts cells) {
  const auto start = cells.size() > 1 ? parse_count(cells[0]) : std::nullopt;
  for (std::size_t row = 0; start && row < cells.size(); ++row) {
    if (cells[row] != std::to_string(*start + row)) return false;
  }
  return start.has_value();
}

}  // namespace nerode
