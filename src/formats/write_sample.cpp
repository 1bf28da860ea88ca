#include "nerode/formats/write_sample.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"

namespace nerode {

namespace {

bool holds_white_space(std::string_view symbol) {
  return symbol.find_first_of(" \t\r\n") != std::string_view::npos;
}

std::string list_text(Word word, const Alphabet& alphabet) {
  std::string text = "[";
  for (const Symbol symbol : word) {
    text += text.size() == 1 ? "'" : ", '";
    for (const char character : alphabet.text(symbol)) {
      const std::size_t special = std::string_view("\n\r\t'\\").find(character);
      text += special == std::string_view::npos ? std::string{character}
                                                : std::string{'\\', "nrt'\\"[special]};
    }
    text += '\'';
  }
  return text + ']';
}

}  // namespace

bool fits_abbadingo(const Alphabet& alphabet) {
  return std::ranges::none_of(alphabet.texts(), holds_white_space);
}

std::string abbadingo_text(const Sample& sample) {
  if (!fits_abbadingo(sample.alphabet())) {
    throw InputError(fmt::format(
        "an Abbadingo file cannot hold the symbol {}; a table can",
        quoted_excerpt(*std::ranges::find_if(sample.alphabet().texts(), holds_white_space))));
  }
  std::string text = fmt::format("{} {}\n", sample.size(), sample.alphabet().size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    text += std::to_string(static_cast<int>(sample.labels()[row]));
    text += ' ';
    text += std::to_string(sample[row].size());
    for (const Symbol symbol : sample[row]) {
      text += ' ';
      text += sample.alphabet().text(symbol);
    }
    text += '\n';
  }
  return text;
}

std::string csv_text(const Sample& sample) {
  std::string text = "string,label\n";
  const bool lists = !fits_abbadingo(sample.alphabet());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const std::string spelling =
        lists ? list_text(sample[row], sample.alphabet()) : sample.alphabet().spell(sample[row]);
    if (spelling.find_first_of(",\"") == std::string::npos) {
      text += spelling;
    } else {
      text += '"';
      for (const char character : spelling) text.append(character == '"' ? 2 : 1, character);
      text += '"';
    }
    const Label label = sample.labels()[row];
    text += label == Label::unknown ? ",?\n" : label == Label::positive ? ",1\n" : ",0\n";
  }
  return text;
}

}  // namespace nerode
