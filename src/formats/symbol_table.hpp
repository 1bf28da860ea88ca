#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "nerode/core/alphabet.hpp"
#include "nerode/core/splitting.hpp"
#include "nerode/core/strings.hpp"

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
  /// The view lasts until the next call. The text is valid UTF-8. Letters keep their case.
  Word split(std::string_view text, const Splitting& splitting) {
    if (word_.size() < text.size()) word_.resize(text.size());
    return splitting.split == Split::tokens ? split_tokens(text, splitting.separator)
                                            : split_characters(text);
  }

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  /// For each symbol, its place in `alphabet`.
  [[nodiscard]] std::vector<Symbol> places_in(const Alphabet& alphabet) const;

  /// The alphabet of the symbols met, in upper case if asked. Renumbers `strings` to it.
  Alphabet put_in_order(Strings& strings, bool upper_case) const;

 private:
  Word split_characters(std::string_view text);
  Word split_tokens(std::string_view text, std::string_view separator);
  Symbol look_up(std::string_view text);
  Symbol& slot_of(std::string_view text);

  std::array<Symbol, 256> byte_symbols_{};
  std::vector<Symbol> slots_ = std::vector<Symbol>(1024, kNoSymbol);  // Open addressing.
  std::vector<std::string> texts_;
  std::vector<Symbol> word_;
};

}  // namespace nerode
