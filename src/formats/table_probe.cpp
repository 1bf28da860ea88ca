#include "formats/table_probe.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <set>

#include "formats/csv.hpp"
#include "formats/label_reader.hpp"

namespace nerode {

Role role_of(std::string_view name) {
  constexpr std::array<std::pair<Role, std::string_view>, 7> kNames = {{
      {Role::strings, " STRING SEQUENCE SEQ TEXT WORDS INPUTS TOKENS SYMBOLS EVENTS "},
      {Role::strings_or_events, " WORD INPUT TOKEN X "},
      {Role::strings_or_ids, " TRACE "},
      {Role::events, " SYMB SYMBOL EVENT EVENTID EVENTNAME EVENTTYPE ACTIVITY ACTION CONCEPTNAME "},
      {Role::labels, " LABEL CLASS TARGET OUTPUT RESULT MEMBER VERDICT VALID Y "},
      {Role::event_labels, " TYPE "},
      {Role::ids, " ID CASE SESSION CASECONCEPTNAME "},
  }};
  // numpy puts '#' before a header, and FlexFringe writes ROLE:NAME.
  std::string word = upper_cased(name.substr(0, 40));
  const std::string prefix = word.substr(0, word.find(':'));
  const bool id = word.ends_with("_ID") || word.ends_with(" ID") || name.ends_with("Id") ||
                  name.ends_with("ID");
  std::erase_if(word, [](char mark) {
    return std::string_view("#_: -").find(mark) != std::string_view::npos;
  });
  const std::string singular =
      word.size() > 3 && word.back() == 'S' ? word.substr(0, word.size() - 1) : "?";
  for (const std::string& form :
       {word, singular, prefix.find(' ') == std::string::npos ? prefix : "?"}) {
    for (const auto& [role, names] : kNames) {
      if (names.find(' ' + form + ' ') != std::string_view::npos) return role;
    }
  }
  return id ? Role::ids : Role::unknown;
}

TableProbe::TableProbe(std::string_view text, char delimiter, std::string_view positive)
    : positive_(positive) {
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

bool TableProbe::is_label(std::string_view cell) const {
  return parse_label(cell) || (!cell.empty() && cell == positive_);
}

std::size_t TableProbe::count_labels(std::size_t place, std::size_t first_row) const {
  return std::ranges::count_if(column(place, first_row), [&](auto cell) { return is_label(cell); });
}

std::optional<std::size_t> TableProbe::named_header() const {
  constexpr std::size_t kMaxTitleRows = 20;
  const auto is_name = [](std::string_view cell) { return role_of(cell) != Role::unknown; };
  // "accept" and "accepted" also name a column of labels.
  const auto marks_data = [&](auto cell) {
    return is_label(cell) && !equal_in_any_case(cell.substr(0, 6), "accept");
  };
  for (std::size_t index = 0; index < std::min(rows_.size(), kMaxTitleRows); ++index) {
    const std::vector<std::string_view>& cells = rows_[index].cells;
    if (cells.size() >= width_ && std::ranges::any_of(cells, marks_data)) break;
    const auto name = std::ranges::find_if(cells, is_name);
    const bool is_title = std::ranges::count(cells, "") + 1 == std::ssize(cells) &&
                          index + 1 < rows_.size() && width_ > 1 &&
                          std::ranges::any_of(rows_[index + 1].cells, is_name);
    if (std::ranges::count_if(cells, is_name) > 1) return index;
    if (name != cells.end() && name->size() > 1 && !is_title &&
        (index == 0 || bytes_of_their_own(column(name - cells.begin(), index))[0] > 1)) {
      return index;
    }
    if (cells.size() >= width_ &&
        std::ranges::any_of(cells, [&](auto cell) { return is_label(cell); }))
      break;
  }
  return std::nullopt;
}

std::size_t count_values(Cells cells) {
  const std::set<std::string_view> values(cells.begin(), cells.end());
  return values.size() - values.count("");
}

std::vector<std::size_t> bytes_of_their_own(Cells cells) {
  std::vector<std::bitset<256>> bytes(cells.size());
  std::bitset<256> seen;
  std::bitset<256> shared;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    for (const unsigned char byte : cells[row].substr(0, 2000)) bytes[row].set(byte);
    shared |= seen & bytes[row];
    seen |= bytes[row];
  }
  std::vector<std::size_t> counts(cells.size());
  std::ranges::transform(bytes, counts.begin(),
                         [&](const auto& own) { return (own & ~shared).count(); });
  return counts;
}

bool counts_rows(Cells cells) {
  const auto start = cells.size() > 1 ? parse_count(cells[0]) : std::nullopt;
  for (std::size_t row = 0; start && row < cells.size(); ++row) {
    if (cells[row] != std::to_string(*start + row)) return false;
  }
  return start.has_value();
}

}  // namespace nerode
