#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/parse_number.hpp"
#include "core/valid_utf8.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

using Texts = std::span<const std::string_view>;

/// A file's contents as valid UTF-8 whose lines end in '\n'.
class Text {
 public:
  /// Obeys and drops a byte-order mark, and makes all line ends and all spaces alike. `name` is for
  /// messages.
  Text(std::string name, std::string bytes);
  /// Undoes gzip. "-" is standard input. Throws Interrupted after a stop request.
  static Text load(const std::string& path, const Context& context = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view contents() const { return contents_; }

  /// "name:line: message", or "name: message" for line 0.
  [[nodiscard]] std::string about(std::size_t line, std::string_view message) const;
  [[noreturn]] void fail(std::size_t line, std::string_view message) const {
    throw InputError(about(line, message));
  }

 private:
  std::string name_;
  std::string contents_;
};

/// Walks over lines. A final '\n' ends the last line and starts no other.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  bool next() {
    if (rest_.empty()) return false;
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    ++number_;
    return true;
  }
  bool next_filled();

  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  std::size_t number_ = 0;
};

inline bool is_blank(char character) { return character == ' ' || character == '\t'; }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// One vectorised search for each character, where find_first_of() makes a call for each byte.
inline bool holds_any(std::string_view text, std::string_view characters) {
  return std::ranges::any_of(characters, [&](char one) { return text.contains(one); });
}

inline bool holds_blank(std::string_view text) { return holds_any(text, " \t"); }

inline bool equal_in_any_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, {}, [](char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
  });
}

inline std::string upper_cased(std::string_view text) {
  std::string raised(text);
  for (char& letter : raised)
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  return raised;
}

inline bool Lines::next_filled() {
  while (next()) {
    if (!trimmed(line_).empty()) return true;
  }
  return false;
}

/// Takes the first run of non-blank characters off `text`. Empty when none is left.
inline std::string_view take_token(std::string_view& text) {
  std::size_t begin = 0;
  while (begin < text.size() && is_blank(text[begin])) ++begin;
  std::size_t end = begin;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view token(text.data() + begin, end - begin);
  text.remove_prefix(end);
  return token;
}

inline std::size_t count_tokens(std::string_view text) {
  std::size_t count = 0;
  // Long files mostly hold a space and one byte, over and over.
  while (text.size() > 2 && text[0] == ' ' && text[1] > ' ' && text[2] == ' ') {
    text.remove_prefix(2);
    ++count;
  }
  while (!take_token(text).empty()) ++count;
  return count;
}

/// Takes the text up to `separator` off `text`, without its padding, and skips empty ones. No
/// separator stands for blanks. Empty when none is left.
std::string_view take_token(std::string_view& text, std::string_view separator);

/// Takes the first character off `text`, which is valid UTF-8 and not empty.
std::string_view take_character(std::string_view& text);

/// The first filled lines without their padding, but for those that start with `comment`. A
/// majority of them decides a layout, so that one bad line gets an error instead of changing it.
inline constexpr std::size_t kLinesProbed = 200;
std::vector<std::string_view> first_lines(const Text& text, std::string_view comment = "# ");

bool is_on_disk(const std::string& path);
/// In any case, and before any .gz.
bool has_ending(std::string_view path, std::initializer_list<std::string_view> endings);

/// The text in quotes, cut short if long, for a message.
std::string quoted_excerpt(std::string_view text);

}  // namespace nerode
