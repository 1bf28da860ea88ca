#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "nerode/core/alphabet.hpp"

namespace nerode {

/// Numbers symbols in the order in which it meets them.
class SymbolTable {
 public:
  SymbolTable() { byte_symbols_.fill(kNoSymbol); }

  /// Throws InputError past kMaxSymbols.
  Symbol symbol_of(std::string_view text) {
    if (text.size() == 1) {
      const Symbol known = byte_symbols_[static_cast<unsigned char>(text[0])];
      if (known != kNoSymbol) return known;
    }
    return look_up(text);
  }
  /// These return a view that lasts until the next call. The text is valid UTF-8.
  Word split_characters(std::string_view text);
  Word split_tokens(std::string_view text);

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  /// For each symbol, its place in `alphabet`.
  [[nodiscard]] std::vector<Symbol> places_in(const Alphabet& alphabet) const;

 private:
  Symbol look_up(std::string_view text);
  Symbol& slot_of(std::string_view text);

  std::array<Symbol, 256> byte_symbols_{};
  std::vector<Symbol> slots_ = std::vector<Symbol>(1024, kNoSymbol);  // Open addressing.
  std::vector<std::string> texts_;
  std::vector<Symbol> word_;
};

}  // namespace nerode
