#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/text.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// Collects strings, numbering symbols as it meets them.
class SampleBuilder {
 public:
  SampleBuilder() { byte_symbols_.fill(kNoSymbol); }

  /// The strings that follow come from this file.
  void start_file(const Text& text);

  /// Makes a symbol part of the alphabet.
  Symbol declare(std::string_view text) {
    if (text.size() == 1) {
      const Symbol known = byte_symbols_[static_cast<unsigned char>(text[0])];
      if (known != kNoSymbol) return known;
    }
    return look_up(text);
  }
  [[nodiscard]] const std::deque<std::string>& symbol_texts() const { return texts_; }

  /// These append to the string in hand, and return the number of symbols appended.
  std::size_t add_characters(std::string_view characters);
  std::size_t add_tokens(std::string_view tokens);

  void end_string(Label label, std::size_t line);
  [[nodiscard]] std::size_t size() const { return labels_.size(); }

  Sample finish() &&;

 private:
  Symbol look_up(std::string_view text);
  Symbol* room_for(std::size_t symbols);

  std::array<Symbol, 256> byte_symbols_{};
  std::unordered_map<std::string_view, Symbol> symbols_;  // The keys point into texts_.
  std::deque<std::string> texts_;
  std::vector<Symbol> word_;  // Only grows; its first word_size_ symbols are the string in hand.
  std::size_t word_size_ = 0;
  Strings strings_;
  std::vector<Label> labels_;
  Origin origin_;
};

}  // namespace nerode
