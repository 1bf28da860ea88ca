#include "formats/label_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace nerode {
namespace {

constexpr std::size_t kSpellingsKept = 16;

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

bool is_minus_one(std::string_view text) {
  text = without_zero_fraction(text);
  return text == "-1" || text == "−1";
}

}  // namespace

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

Label LabelReader::read_new(std::string_view cell, std::size_t line) {
  std::optional<Label> label;
  if (!positive_.empty() && cell == positive_) {
    label = Label::positive;
  } else if (is_missing_label(cell)) {
    label = Label::unknown;
  } else {
    label = parse_label(cell);
    // "‹positive› true" means TRUE as well.
    const bool same =
        label && label == parse_label(positive_) && !is_minus_one(cell) && !is_minus_one(positive_);
    if (!positive_.empty()) label = label_of(same);
  }
  const Spelling spelling{std::string(cell), line, label.value_or(Label::unknown),
                          label.has_value()};
  if (!label && !first_odd_) first_odd_ = spelling;
  if (spellings_.size() < kSpellingsKept) spellings_.push_back(spelling);
  met_positive_ = met_positive_ || label == Label::positive;
  return spelling.label;
}

void LabelReader::fail_on(const Spelling& odd) const {
  std::size_t classes = 0;
  std::string list;
  for (const Spelling& spelling : spellings_) {
    if (spelling.understood && spelling.label == Label::unknown) continue;
    ++classes;
    list += (list.empty() ? "" : ", ") + quoted_excerpt(spelling.text);
  }
  const auto is_odd = [](const Spelling& spelling) { return !spelling.understood; };
  if (odd.line == 1 && classes > 1 && std::ranges::count_if(spellings_, is_odd) == 1) {
    text_.fail(1, fmt::format("{} is no label, or makes more than two classes; if the line is a "
                              "table's header, pass ‹header yes›",
                              quoted_excerpt(odd.text)));
  }
  if (classes > 2) {
    text_.fail(odd.line,
               fmt::format("{} makes more than two classes: the labels are {}{}. Mend it, "
                           "or set one class against the rest with ‹positive LABEL›",
                           quoted_excerpt(odd.text), list,
                           spellings_.size() == kSpellingsKept ? " and more" : ""));
  }
  text_.fail(odd.line, fmt::format("{} is not a label such as 1/0, +/-, true/false, yes/no or "
                                   "accept/reject; name the positive one with ‹positive LABEL›",
                                   quoted_excerpt(odd.text)));
}

void LabelReader::check(const Context& context) const {
  const auto is_class = [](const Spelling& spelling) { return spelling.label != Label::unknown; };
  if (first_odd_ && (use_ == LabelUse::needed || std::ranges::any_of(spellings_, is_class)))
    fail_on(*first_odd_);
  if (first_odd_) {
    context.note(text_.about(first_odd_->line,
                             fmt::format("labels such as {} are left out; ‹positive LABEL› "
                                         "names the positive one",
                                         quoted_excerpt(first_odd_->text))));
  }
  if (!positive_.empty()) {
    if (met_positive_ || std::ranges::all_of(spellings_, is_missing_label, &Spelling::text)) return;
    text_.fail(0, fmt::format("no string has the label '{}' that ‹positive› names", positive_));
  }
  const auto is_zero = [](std::string_view text) { return without_zero_fraction(text) == "0"; };
  const auto zero = std::ranges::find_if(spellings_, is_zero, &Spelling::text);
  const auto minus_one = std::ranges::find_if(spellings_, is_minus_one, &Spelling::text);
  if (zero != spellings_.end() && minus_one != spellings_.end()) {
    text_.fail(std::max(zero->line, minus_one->line),
               "the labels 1, 0 and -1 make three classes, and Nerode learns two. Write ? for an "
               "unlabelled string, or set one class against the rest with ‹positive LABEL›");
  }
}

}  // namespace nerode
