#include <utility>

#include "formats/parsers.hpp"

namespace nerode {

Layout stamina_layout(bool label_last, std::size_t first_line) {
  return {.format = InputFormat::stamina,
          .first_line = first_line,
          .width = 2,
          .string_column = label_last ? 0U : 1U,
          .label_column = label_last ? 1 : 0};
}

std::string_view take_label(std::string_view& line, bool last, std::string_view separator) {
  constexpr std::size_t kNone = std::string_view::npos;
  line = trimmed(line);
  // A blank may part the label from tokens that have another separator.
  const auto find_mark = [&](std::string_view mark) {
    return mark.empty() ? kNone : last ? line.rfind(mark) : line.find(mark);
  };
  const std::size_t blank = last ? line.find_last_of(" \t") : line.find_first_of(" \t");
  const std::size_t mark = find_mark(separator);
  const bool by_mark = mark != kNone && (blank == kNone || (last ? mark > blank : mark < blank));
  const std::size_t cut = by_mark ? mark : blank;
  if (cut == kNone) return std::exchange(line, {});
  const std::string_view before = line.substr(0, cut);
  const std::string_view after = line.substr(cut + (by_mark ? separator.size() : 1));
  line = trimmed(last ? before : after);
  return last ? after : before;
}

void parse_stamina(const Text& text, std::string_view separator, LabelReader& labels,
                   Records& records) {
  std::vector<std::size_t> minus_ones;
  bool signs = false;
  for (Lines lines(text.contents()); lines.next_filled();) {
    std::string_view row = trimmed(lines.line());
    if (lines.number() < records.layout.first_line) continue;
    if (row[0] == '#' && (records.layout.label_column == 0 || row.starts_with("# "))) continue;
    const std::string_view label = take_label(row, records.layout.label_column == 1, separator);
    if (label == "-1") minus_ones.push_back(records.rows.size());
    signs |= label == "+";
    records.add(row, lines.number(),
                label == "-1" ? Label::unknown : labels.read(label, lines.number()));
  }
  // -1 is no label beside + or 0, and otherwise the partner of 1.
  if (signs || labels.has_met(Label::negative) || !labels.has_met(Label::positive)) return;
  for (const std::size_t place : minus_ones)
    records.rows[place].label = labels.read("-1", records.rows[place].line);
}

}  // namespace nerode
