#include "formats/sample_builder.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <utility>

namespace nerode {

void SampleBuilder::start_file(const Text& text) { origin_.files.push_back(text.name()); }

Symbol SampleBuilder::look_up(std::string_view text) {
  if (const auto found = symbols_.find(text); found != symbols_.end()) return found->second;
  if (texts_.size() == kMaxSymbols) {
    throw InputError(fmt::format("{}: more than {} different symbols, which is the limit",
                                 origin_.files.back(), kMaxSymbols));
  }
  const auto symbol = static_cast<Symbol>(texts_.size());
  symbols_.emplace(texts_.emplace_back(text), symbol);
  if (text.size() == 1) byte_symbols_[static_cast<unsigned char>(text[0])] = symbol;
  return symbol;
}

Symbol* SampleBuilder::room_for(std::size_t symbols) {
  if (word_.size() < word_size_ + symbols) word_.resize(word_size_ + symbols);
  return word_.data() + word_size_;
}

std::size_t SampleBuilder::add_characters(std::string_view characters) {
  Symbol* const word = room_for(characters.size());
  std::size_t count = 0;
  for (const char *at = characters.data(), *end = at + characters.size(); at != end;) {
    const char* const start = at;
    utf8::unchecked::next(at);
    word[count++] = declare({start, at});
  }
  word_size_ += count;
  return count;
}

std::size_t SampleBuilder::add_tokens(std::string_view tokens) {
  Symbol* const word = room_for(tokens.size());
  std::size_t count = 0;
  // Most files hold nothing but a space and one known byte, over and over.
  while (tokens.size() > 2 && tokens[0] == ' ' && tokens[2] == ' ' && !is_blank(tokens[1])) {
    word[count++] = declare({tokens.data() + 1, 1});
    tokens.remove_prefix(2);
  }
  for (auto token = take_token(tokens); !token.empty(); token = take_token(tokens)) {
    word[count++] = declare(token);
  }
  word_size_ += count;
  return count;
}

void SampleBuilder::end_string(Label label, std::size_t line) {
  strings_.push_back({word_.data(), std::exchange(word_size_, 0)});
  labels_.push_back(label);
  origin_.places.push_back(
      {static_cast<std::uint32_t>(origin_.files.size() - 1), static_cast<std::uint32_t>(line)});
}

Sample SampleBuilder::finish() && {
  Alphabet alphabet({texts_.begin(), texts_.end()});
  std::vector<Symbol> places;
  places.reserve(texts_.size());
  for (const std::string& text : texts_) places.push_back(alphabet.find(text));
  if (!std::ranges::is_sorted(places)) strings_.renumber(places);
  return {std::move(alphabet), std::move(strings_), std::move(labels_), std::move(origin_)};
}

}  // namespace nerode
