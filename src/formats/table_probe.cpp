#include "formats/table_probe.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <set>

#include "formats/csv.hpp"
#include "formats/label_reader.hpp"
#include "formats/parsers.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMaxTitleRows = 20;

/// In any case, singular or plural, and after the '#' that numpy puts before a header.
bool is_one_of(std::string_view cell, std::span<const std::string_view> names) {
  if (cell.starts_with('#')) cell = trimmed(cell.substr(1));
  const bool plural = cell.size() > 3 && (cell.back() == 's' || cell.back() == 'S');
  return std::ranges::any_of(names, [&](std::string_view name) {
    return equal_in_any_case(cell, name) ||
           (plural && equal_in_any_case(cell.substr(0, cell.size() - 1), name));
  });
}

bool is_column_name(std::string_view cell) { return names_strings(cell) || names_labels(cell); }

}  // namespace

bool names_strings(std::string_view cell) {
  constexpr std::array<std::string_view, 9> kNames = {"string", "sequence", "seq",   "word", "text",
                                                      "input",  "trace",    "token", "x"};
  return is_one_of(cell, kNames);
}

bool names_labels(std::string_view cell) {
  constexpr std::array<std::string_view, 9> kNames = {
      "label", "class", "target", "output", "result", "member", "verdict", "valid", "y"};
  return is_one_of(cell, kNames);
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

bool TableProbe::is_label(std::string_view cell) const {
  return parse_label(cell) || (!cell.empty() && cell == positive_);
}

std::size_t TableProbe::count_labels(std::size_t column, std::size_t first_row) const {
  return std::ranges::count_if(std::span(rows_).subspan(first_row),
                               [&](const Row& row) { return is_label(row[column]); });
}

std::size_t TableProbe::count_values(std::size_t column, std::size_t first_row) const {
  std::set<std::string_view> values;
  for (const Row& row : std::span(rows_).subspan(first_row)) values.insert(row[column]);
  return values.size() - values.count("");
}

bool TableProbe::stands_out(std::size_t row, std::size_t column) const {
  std::bitset<256> below;
  for (const Row& later : std::span(rows_).subspan(row + 1)) {
    for (const unsigned char byte : later[column]) below.set(byte);
  }
  std::bitset<256> own;
  for (const unsigned char byte : rows_[row][column]) own.set(byte);
  return (own & ~below).count() > 1;
}

bool TableProbe::is_header(std::size_t index) const {
  const Row& row = rows_[index];
  const std::size_t names = std::ranges::count_if(row.cells, is_column_name);
  if (names > 1) return true;
  const auto name = std::ranges::find_if(row.cells, is_column_name);
  if (names == 0 || name->size() == 1) return false;
  const std::size_t column = name - row.cells.begin();
  // A title may be one such word alone.
  const auto filled = row.cells.size() - std::ranges::count(row.cells, "");
  if (filled == 1 && index + 1 < rows_.size() &&
      std::ranges::any_of(rows_[index + 1].cells, names_strings)) {
    return false;
  }
  return stands_out(index, column) || (width_ > 1 && index == 0);
}

std::optional<std::size_t> TableProbe::named_header() const {
  // "accept" and "accepted" also name a column of labels.
  const auto marks_data = [&](std::string_view cell) {
    return is_label(cell) && !equal_in_any_case(cell.substr(0, 6), "accept");
  };
  for (std::size_t index = 0; index < std::min(rows_.size(), kMaxTitleRows); ++index) {
    const std::vector<std::string_view>& cells = rows_[index].cells;
    if (cells.size() >= width_ && std::ranges::any_of(cells, marks_data)) break;
    if (is_header(index)) return index;
    if (cells.size() >= width_ &&
        std::ranges::any_of(cells, [&](auto cell) { return is_label(cell); }))
      break;
  }
  return std::nullopt;
}

}  // namespace nerode
