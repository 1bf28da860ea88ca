#include "nerode/core/alphabet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "nerode/core/error.hpp"

namespace nerode {
namespace {

bool text_less(std::string_view left, std::string_view right) {
  return std::pair(left.size(), left) < std::pair(right.size(), right);
}

bool is_one_character(std::string_view text) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
  return std::ranges::count_if(text, starts_character) == 1;
}

}  // namespace

Alphabet::Alphabet(std::vector<std::string> texts) : texts_(std::move(texts)) {
  std::ranges::sort(texts_, text_less);
  texts_.erase(std::unique(texts_.begin(), texts_.end()), texts_.end());
  if (size() > kMaxSymbols) {
    throw InputError(fmt::format("{} different symbols; the limit is {}", size(), kMaxSymbols));
  }
  characters_only_ = std::ranges::all_of(texts_, is_one_character);
}

Symbol Alphabet::find(std::string_view text) const {
  const auto found = std::lower_bound(texts_.begin(), texts_.end(), text, text_less);
  if (found == texts_.end() || *found != text) return kNoSymbol;
  return static_cast<Symbol>(found - texts_.begin());
}

std::vector<Symbol> Alphabet::places_in(const Alphabet& other) const {
  std::vector<Symbol> places;
  places.reserve(size());
  for (const std::string& text : texts_) places.push_back(other.find(text));
  return places;
}

Alphabet Alphabet::united_with(const Alphabet& other) const {
  std::vector<std::string> texts = texts_;
  texts.append_range(other.texts_);
  return Alphabet(std::move(texts));
}

std::string Alphabet::spell(Word word) const {
  std::string spelling;
  for (const Symbol symbol : word) {
    if (!characters_only_ && !spelling.empty()) spelling += ' ';
    spelling += text(symbol);
  }
  return spelling;
}

}  // namespace nerode
