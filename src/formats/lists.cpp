#include "formats/lists.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <charconv>

namespace nerode {
namespace {

/// Takes the item in quotes off the front of `text`, undoing its escapes. False if it never ends.
bool take_quoted_item(std::string_view& text, std::string& tokens) {
  const char quote = text[0];
  std::u16string units;  // JSON writes a character past U+FFFF as two.
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (units.empty()) {
      const auto* const special = std::find_if(
          &text[at], &text.back(), [&](char one) { return one == quote || one == '\\'; });
      tokens.append(&text[at], special);
      at = special - text.data();
    }
    std::uint16_t unit = 0;
    if (text.substr(at, 2) == "\\u" && at + 6 < text.size() &&
        std::from_chars(&text[at + 2], &text[at + 6], unit, 16).ptr == &text[at + 6] && unit != 0) {
      units += static_cast<char16_t>(unit);
      at += 5;
      continue;
    }
    try {
      if (!units.empty()) tokens += utf8::utf16to8(std::exchange(units, {}));
    } catch (const utf8::exception&) {
      return false;
    }
    if (text[at] == quote) {
      text.remove_prefix(at + 1);
      return at > 1;
    }
    const bool escaped = text[at] == '\\';
    if (escaped) ++at;
    if (at == text.size()) break;
    const std::size_t control =
        escaped ? std::string_view("nrt").find(text[at]) : std::string_view::npos;
    tokens += control == std::string_view::npos ? text[at] : "\n\r\t"[control];
  }
  return false;
}

struct List {
  bool flat = false;
  bool plain_to_see = false;  ///< It has quotes, commas or numbers.
};

/// Appends the list's items to `tokens`, each with kBetweenTokens after it.
List parse_list(std::string_view text, std::string& tokens) {
  text = trimmed(text);
  if (text.starts_with("c(")) text.remove_prefix(1);
  const bool square = text.starts_with('[') && text.ends_with(']');
  if (!square && !(text.starts_with('(') && text.ends_with(')'))) return {};
  text = text.substr(1, text.size() - 2);
  List list{true, false};
  bool after_item = false;
  while (!text.empty()) {
    if (is_blank(text[0]) || text[0] == '\n' ||
        (text[0] == ',' && std::exchange(after_item, false))) {
      list.plain_to_see |= square && text[0] == ',';
      text.remove_prefix(1);
      continue;
    }
    if (text[0] == '\'' || text[0] == '"') {
      if (!take_quoted_item(text, tokens)) return {};
      list.plain_to_see = true;
    } else {
      const std::string_view item = text.substr(0, text.find_first_of(" \t\n,[]()'\""));
      text.remove_prefix(item.size());
      // NumPy leaves out the middle of a long array.
      if (item.empty() || item == "..." || text.find_first_of("[]()'\"") == 0) return {};
      list.plain_to_see |= parse_count(item) && (square || text.starts_with(','));
      tokens += item;
    }
    tokens += kBetweenTokens;
    after_item = true;
  }
  return list;
}

}  // namespace

bool are_lists(Texts texts) {
  std::size_t flat = 0;
  bool plain_to_see = false;
  for (const std::string_view text : texts) {
    std::string tokens;
    const List list = parse_list(text, tokens);
    flat += list.flat ? 1 : 0;
    plain_to_see |= list.plain_to_see;
  }
  return plain_to_see && flat * 4 >= texts.size() * 3;
}

void unpack_list(std::string_view text, std::string& tokens) {
  if (trimmed(text).empty() || parse_list(text, tokens).flat) return;
  throw InputError(
      fmt::format("{} is no whole, flat list as the others are; if brackets are symbols, pass "
                  "‹split characters›",
                  quoted_excerpt(text)));
}

void unpack_lists(Records& records) {
  for (Record& row : records.rows) {
    std::string& tokens = records.rewritten.emplace_back();
    records.at(row, [&] { unpack_list(row.text, tokens); });
    row.text = tokens;
  }
}

}  // namespace nerode
