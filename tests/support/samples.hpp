#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nerode/core/random.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::testing {

/// One symbol for each byte.
inline Alphabet letters(std::string_view characters) {
  std::vector<std::string> texts;
  for (const char character : characters) texts.emplace_back(1, character);
  return Alphabet(std::move(texts));
}

/// The symbols "0", "1" and so on.
inline Alphabet numbers(std::size_t count) {
  std::vector<std::string> texts(count);
  for (std::size_t number = 0; number < count; ++number) texts[number] = std::to_string(number);
  return Alphabet(std::move(texts));
}

inline Sample sample_of(std::string_view characters, const std::vector<std::string>& words,
                        std::vector<Label> labels = {}) {
  const Alphabet alphabet = letters(characters);
  Strings strings;
  for (const std::string& word : words) {
    for (const char character : word) strings.push_symbol(alphabet.find({&character, 1}));
    strings.end_word();
  }
  return {alphabet, std::move(strings), std::move(labels)};
}

inline Strings random_strings(std::size_t count, std::size_t symbols, std::size_t min_length,
                              std::size_t max_length, Random& random) {
  Strings strings;
  while (strings.size() < count) {
    for (auto left = min_length + random.below(max_length - min_length + 1); left > 0; --left) {
      strings.push_symbol(static_cast<Symbol>(random.below(symbols)));
    }
    strings.end_word();
  }
  return strings;
}

}  // namespace nerode::testing
