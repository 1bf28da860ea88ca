#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace nerode {

/// None unless the whole text is a decimal number that the type can hold.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

inline std::optional<std::size_t> parse_count(std::string_view text) {
  return parse_number<std::size_t>(text);
}

}  // namespace nerode
