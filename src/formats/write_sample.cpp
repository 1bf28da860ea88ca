#include "nerode/formats/write_sample.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/csv.hpp"
#include "formats/text.hpp"

namespace nerode {

namespace {

bool holds_white_space(std::string_view symbol) {
  return symbol.find_first_of(" \t\r\n") != std::string_view::npos;
}

using Names = std::vector<std::string>;

bool any_white_space(const Names& names) { return std::ranges::any_of(names, holds_white_space); }

std::string list_text(Texts items) {
  std::string text = "[";
  for (const std::string_view item : items) {
    text += text.size() == 1 ? "'" : ", '";
    for (const char character : item) {
      const std::size_t special = std::string_view("\n\r\t'\\").find(character);
      text += special == std::string_view::npos ? std::string{character}
                                                : std::string{'\\', "nrt'\\"[special]};
    }
    text += '\'';
  }
  return text + ']';
}

/// With the text of each number as an item.
std::string items_text(const auto& numbers, const auto& text_of, bool list) {
  std::vector<std::string_view> items(numbers.size());
  std::ranges::transform(numbers, items.begin(), text_of);
  return list ? list_text(items) : fmt::to_string(fmt::join(items, " "));
}

}  // namespace

bool fits_abbadingo(const Sample& sample) {
  const Names classes = sample.labelling().names();
  const auto is_reserved = [](const std::string& name) {
    return name == "-1" || name.starts_with('#');
  };
  return sample.traces() == Traces::none && !any_white_space(sample.alphabet().texts()) &&
         !any_white_space(classes) && std::ranges::none_of(classes, is_reserved);
}

std::string abbadingo_text(const Sample& sample) {
  if (!fits_abbadingo(sample)) {
    throw InputError(
        "an Abbadingo file cannot hold traces, white space in a symbol or a class, or the class "
        "-1; a table can");
  }
  std::string text = fmt::format("{} {}\n", sample.size(), sample.alphabet().size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Label label = sample.labels()[row];
    text += label == Label::unknown ? "-1" : sample.labelling().name(label);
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
  const bool traces = sample.traces() != Traces::none;
  const Alphabet& alphabet = sample.alphabet();
  // Tokens that never have a space between them would be read as characters.
  const bool listed_inputs = any_white_space(alphabet.texts()) ||
                             (!alphabet.characters_only() && sample.strings().max_length() == 1);
  const bool listed_outputs = traces && any_white_space(sample.labelling().names());
  const auto symbol_text = [&](Symbol symbol) -> std::string_view { return alphabet.text(symbol); };
  const auto label_text = [&](Label label) { return sample.labelling().name(label); };
  std::string text = traces ? "inputs,outputs\n" : "string,label\n";
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const bool spaced = traces || !alphabet.characters_only();
    text += csv_cell(listed_inputs || spaced ? items_text(sample[row], symbol_text, listed_inputs)
                                             : alphabet.spell(sample[row]));
    text += ',';
    text += csv_cell(traces ? items_text(sample.outputs(row), label_text, listed_outputs)
                            : label_text(sample.labels()[row]));
    text += '\n';
  }
  return text;
}

}  // namespace nerode
