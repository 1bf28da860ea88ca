#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nerode {

/// A symbol's place in its alphabet.
using Symbol = std::uint16_t;
using Word = std::span<const Symbol>;

inline constexpr Symbol kNoSymbol = 0xFFFF;
inline constexpr std::size_t kMaxSymbols = kNoSymbol;

/// The texts of the symbols, ordered by length and then by bytes, so that "2" precedes "10" and
/// nothing depends on the order in which a file meets them.
class Alphabet {
 public:
  Alphabet() = default;
  /// Sorts and drops repeats. Throws InputError past kMaxSymbols.
  explicit Alphabet(std::vector<std::string> texts);

  [[nodiscard]] std::size_t size() const { return texts_.size(); }
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] const std::string& text(Symbol symbol) const { return texts_[symbol]; }
  /// Whether each symbol is one character.
  [[nodiscard]] bool characters_only() const { return characters_only_; }
  /// kNoSymbol if absent.
  [[nodiscard]] Symbol find(std::string_view text) const;

  /// For each symbol, its place in `other`, or kNoSymbol.
  [[nodiscard]] std::vector<Symbol> places_in(const Alphabet& other) const;
  [[nodiscard]] Alphabet united_with(const Alphabet& other) const;
  /// The word as users write it: with spaces between symbols unless each is one character.
  [[nodiscard]] std::string spell(Word word) const;

  bool operator==(const Alphabet&) const = default;

 private:
  std::vector<std::string> texts_;
  bool characters_only_ = true;
};

}  // namespace nerode
