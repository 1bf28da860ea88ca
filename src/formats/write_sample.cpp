#include "nerode/formats/write_sample.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"

namespace nerode {

std::string abbadingo_text(const Sample& sample) {
  for (const std::string& symbol : sample.alphabet().texts()) {
    if (symbol.find_first_of(" \t\r\n") != std::string::npos) {
      throw InputError(
          fmt::format("an Abbadingo file cannot hold the symbol {}", quoted_excerpt(symbol)));
    }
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
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const std::string spelling = sample.alphabet().spell(sample[row]);
    if (spelling.find_first_of(",\"\n") == std::string::npos && trimmed(spelling) == spelling) {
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
