#include "formats/label_words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "formats/text.hpp"

namespace nerode {
namespace {

/// A column of floating-point numbers is saved as "1.0", "1,00" or "1.000e+00".
std::string_view without_zero_fraction(std::string_view text) {
  const std::size_t digit = std::min(text.find('0'), text.find('1'));
  if (digit == std::string_view::npos) return text;
  std::string_view rest = text.substr(digit + 1);
  if (rest.ends_with("e+00") || rest.ends_with("E+00")) rest.remove_suffix(4);
  const bool zeros = rest.size() > 1 && (rest[0] == '.' || rest[0] == ',') &&
                     rest.find_first_not_of('0', 1) == std::string_view::npos;
  return rest.empty() || zeros ? text.substr(0, digit + 1) : text;
}

}  // namespace

bool is_minus_one(std::string_view text) {
  text = without_zero_fraction(text);
  return text == "-1" || text == "−1";
}

bool is_missing_label(std::string_view cell) {
  constexpr std::array<std::string_view, 7> kWords = {"", "?", "na", "n/a", "#n/a", "nan", "null"};
  return std::ranges::any_of(kWords, [&](auto word) { return equal_in_any_case(cell, word); });
}

std::optional<Label> parse_label(std::string_view text) {
  constexpr std::array<std::string_view, 9> kPositive = {
      "1", "+", "+1", "true", "yes", "accept", "accepted", "pos", "positive"};
  constexpr std::array<std::string_view, 9> kNegative = {
      "0", "-", "−", "false", "no", "reject", "rejected", "neg", "negative"};
  text = without_zero_fraction(text);
  const auto matches = [&](std::string_view word) { return equal_in_any_case(text, word); };
  if (std::ranges::any_of(kPositive, matches)) return Label::positive;
  if (std::ranges::any_of(kNegative, matches) || is_minus_one(text)) return Label::negative;
  if (text == "?") return Label::unknown;
  return std::nullopt;
}

bool is_spreadsheet_error(std::string_view cell) {
  return cell.size() > 4 && cell[0] == '#' && (cell.back() == '!' || cell.back() == '?');
}

std::string class_key(std::string_view cell) {
  const std::size_t point = cell.find_first_of(".,");
  const bool whole = point != cell.npos && parse_number<std::int64_t>(cell.substr(0, point)) &&
                     without_zero_fraction("0" + std::string(cell.substr(point))) == "0";
  return upper_cased(whole ? cell.substr(0, point) : cell);
}

Labelling in_order(std::vector<std::string> names, Traces traces) {
  std::ranges::sort(names, {}, [](const std::string& name) {
    const auto number = parse_number<double>(name);
    const bool finite = number && std::isfinite(*number);
    return std::tuple(!finite, finite ? *number : 0, upper_cased(name), name);
  });
  if (names.size() == 2 &&
      (parse_label(names[0]) == Label::positive || parse_label(names[1]) == Label::negative)) {
    std::swap(names[0], names[1]);
  }
  return Labelling(std::move(names), traces);
}

}  // namespace nerode
