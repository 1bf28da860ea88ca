#include "formats/csv.hpp"

#include <algorithm>

#include "formats/text.hpp"

namespace nerode {

bool CsvRows::take_quoted_cell() {
  std::size_t close = rest_.find('"', 1);
  bool doubled = false;
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
    doubled = true;
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) return false;
  std::size_t end = close + 1;
  while (end < rest_.size() && rest_[end] != delimiter_ && is_padding(rest_[end])) ++end;
  if (end < rest_.size() && rest_[end] != delimiter_ && rest_[end] != '\n') return false;

  std::string_view cell = rest_.substr(1, close - 1);
  const std::size_t line_ends = std::ranges::count(cell, '\n');
  // Files with tabs are mostly written without quoting, so there two lone quotes on different lines
  // are symbols, and do not swallow the rows between them.
  if (line_ends > 0 && is_blank(delimiter_) && cell.contains(delimiter_)) {
    return false;
  }
  next_line_ += line_ends;
  if (doubled) {
    std::string& undone = rewritten_.emplace_back();
    for (std::size_t at = 0; at < cell.size(); at += cell[at] == '"' ? 2 : 1) undone += cell[at];
    cell = undone;
  }
  cells_.push_back(cell);
  rest_.remove_prefix(end);
  return true;
}

void CsvRows::take_plain_cell() {
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] != delimiter_ && rest_[end] != '\n') ++end;
  cells_.push_back(trimmed(rest_.substr(0, end)));
  rest_.remove_prefix(end);
}

bool CsvRows::next() {
  if (rest_.empty()) return false;
  cells_.clear();
  start_ = rest_.data();
  line_ = next_line_++;
  for (bool more = true; more;) {
    while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
    if (!rest_.starts_with('"') || !take_quoted_cell()) take_plain_cell();
    if (rest_.empty()) break;
    more = rest_.front() != '\n';
    rest_.remove_prefix(1);
  }
  if (delimiter_ == ' ' && cells_.size() > 1 && cells_.back().empty()) cells_.pop_back();
  return true;
}

std::string csv_cell(std::string_view text) {
  if (!holds_any(text, ",\"\n") && trimmed(text) == text) return std::string(text);
  std::string cell = "\"";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  return cell + '"';
}

std::string spreadsheet_cell(std::string_view text) {
  const bool number = text.find_first_not_of("0123456789.e+-") == text.npos;
  return csv_cell((!number && text.find_first_of("=+-@") == 0 ? "'" : "") + std::string(text));
}

}  // namespace nerode
