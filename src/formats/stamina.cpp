#include <algorithm>
#include <set>

#include "formats/label_reader.hpp"
#include "formats/parsers.hpp"

namespace nerode {

bool looks_like_stamina(const Text& text) {
  std::size_t rows = 0;
  std::size_t marked = 0;
  bool other_symbols = false;
  for (Lines lines(text.contents()); rows < kLinesProbed && lines.next_filled(); ++rows) {
    const std::string_view row = trimmed(lines.line());
    if (row.find_first_of("+-?") != 0 || (row.size() > 1 && row[1] != ' ')) continue;
    ++marked;
    other_symbols = other_symbols || row.find_first_not_of("+-? ") != std::string_view::npos;
  }
  return marked * 4 >= rows * 3 && other_symbols;
}

bool starts_with_labels(const Text& text) {
  std::set<Label> labels;
  Lines lines(text.contents());
  for (std::size_t rows = 0; rows < kLinesProbed && lines.next_filled(); ++rows) {
    std::string_view row = lines.line();
    const std::optional<Label> label = parse_label(take_token(row));
    if (!label) return false;
    labels.insert(*label);
    while (!row.empty()) {
      if (parse_label(take_token(row))) return false;
    }
  }
  return labels.size() > 1 && holds_blank(text.contents());
}

Records parse_stamina(const Text& text, const ReadOptions& options) {
  Records records;
  LabelReader labels(text, options.positive_label);
  for (Lines lines(text.contents()); lines.next_filled();) {
    std::string_view row = lines.line();
    const std::string_view label = take_token(row);
    if (label.front() == '#') continue;
    records.add(trimmed(row), lines.number(),
                label == "-1" ? Label::unknown : labels.read(label, lines.number()));
  }
  labels.check();
  // The format's own symbols are numbers, so a lone 33 is one symbol where "+ ab" has two.
  const auto is_numeric = [](const Record& row) {
    return std::ranges::all_of(row.text, [](char c) { return c == ' ' || (c >= '0' && c <= '9'); });
  };
  const auto is_bits = [](const Record& row) {
    return row.text.find_first_not_of("01") == std::string_view::npos;
  };
  if (std::ranges::all_of(records.rows, is_numeric) &&
      !std::ranges::all_of(records.rows, is_bits)) {
    records.split = Split::tokens;
  }
  return records;
}

}  // namespace nerode
