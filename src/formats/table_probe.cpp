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

}  // namespace

bool names_strings(std::string_view cell) {
  constexpr std::array<std::string_view, 9> kNames = {"string", "sequence", "seq",   "word", "text",
                                                      "input",  "trace",    "token", "x"};
  return is_one_of(cell, kNames);
}

bool names_labels(std::string_view cell) {
  constexpr std::array<std::string_view, 8> kNames = {"label",  "class",  "target",  "output",
                                                      "result", "member", "verdict", "y"};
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

std::optional<std::size_t> TableProbe::named_header() const {
  for (std::size_t index = 0; index < std::min(rows_.size(), kMaxTitleRows); ++index) {
    const Row& row = rows_[index];
    std::size_t names = 0;
    bool names_stand_out = false;
    bool labelled = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      // "accept" and "accepted" name a column of labels as well as being one.
      const bool label_as_name = row[column].size() > 5 && parse_label(row[column]) &&
                                 index + 1 < rows_.size() && rows_[index + 1][column].size() < 6 &&
                                 count_values(column, index) > count_values(column, index + 1);
      labelled = labelled || (is_label(row[column]) && !label_as_name);
      if (!names_strings(row[column]) && !names_labels(row[column])) continue;
      ++names;
      names_stand_out = names_stand_out || (row[column].size() > 1 && stands_out(index, column));
    }
    if (labelled && row.cells.size() >= width_) break;
    // A title may be one such word alone.
    const auto filled = row.cells.size() - std::ranges::count(row.cells, "");
    const bool title = filled == 1 && index + 1 < rows_.size() &&
                       std::ranges::any_of(rows_[index + 1].cells, names_strings);
    if (!title && (names > 1 || names_stand_out || (names == 1 && width_ > 1 && index == 0))) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace nerode
