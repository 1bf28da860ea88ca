#include "formats/symbol_table.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <cstdint>

#include "formats/text.hpp"

namespace nerode {

Symbol& SymbolTable::slot_of(std::string_view text) {
  // Symbols are a few bytes long, where this is several times as fast as std::unordered_map.
  std::uint64_t hash = 0;
  for (const unsigned char byte : text) hash = (hash + byte) * 0x9E3779B97F4A7C15;
  for (std::size_t at = hash >> 40;; ++at) {
    Symbol& slot = slots_[at & (slots_.size() - 1)];
    if (slot == kNoSymbol || texts_[slot] == text) return slot;
  }
}

Symbol SymbolTable::look_up(std::string_view text) {
  if (const Symbol known = slot_of(text); known != kNoSymbol) return known;
  if (texts_.size() == kMaxSymbols) {
    throw InputError(
        fmt::format("more than {} different symbols, which is the limit", kMaxSymbols));
  }
  if (texts_.size() * 8 == slots_.size()) {
    slots_.assign(slots_.size() * 2, kNoSymbol);
    for (Symbol symbol = 0; symbol < texts_.size(); ++symbol) slot_of(texts_[symbol]) = symbol;
  }
  const auto symbol = static_cast<Symbol>(texts_.size());
  slot_of(text) = symbol;
  texts_.emplace_back(text);
  if (text.size() == 1) byte_symbols_[static_cast<unsigned char>(text[0])] = symbol;
  return symbol;
}

Word SymbolTable::split_characters(std::string_view text) {
  Symbol* const word = word_.data();
  std::size_t count = 0;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    const char* const start = at;
    word[count] = byte_symbols_[static_cast<unsigned char>(*at)];
    if (word[count] == kNoSymbol) {
      utf8::unchecked::next(at);
      word[count] = look_up({start, at});
    } else {
      ++at;
    }
    ++count;
  }
  return {word, count};
}

Word SymbolTable::split_tokens(std::string_view text, std::string_view separator) {
  Symbol* const word = word_.data();
  std::size_t count = 0;
  if (!separator.empty()) {
    for (std::string_view token; !(token = take_token(text, separator)).empty();)
      word[count++] = symbol_of(token);
    return {word, count};
  }
  text = trimmed(text);
  // Most files hold nothing but one known byte and a space, over and over.
  for (; text.size() >= 2 && text[1] == ' '; text.remove_prefix(2)) {
    const Symbol known = byte_symbols_[static_cast<unsigned char>(text[0])];
    if (known == kNoSymbol) break;
    word[count++] = known;
  }
  for (auto token = take_token(text); !token.empty(); token = take_token(text)) {
    word[count++] = symbol_of(token);
  }
  return {word, count};
}

Alphabet SymbolTable::put_in_order(Strings& strings, bool upper_case) const {
  std::vector<std::string> texts = texts_;
  if (upper_case) std::ranges::transform(texts, texts.begin(), upper_cased);
  Alphabet alphabet(texts);
  if (alphabet.texts() == texts) return alphabet;
  std::vector<Symbol> places(texts.size());
  std::ranges::transform(texts, places.begin(),
                         [&](const std::string& text) { return alphabet.find(text); });
  strings.renumber(places);
  return alphabet;
}

std::vector<Symbol> SymbolTable::places_in(const Alphabet& alphabet) const {
  std::vector<Symbol> places;
  places.reserve(texts_.size());
  for (const std::string& text : texts_) places.push_back(alphabet.find(text));
  return places;
}

}  // namespace nerode
