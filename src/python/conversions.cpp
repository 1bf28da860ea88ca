#include "python/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "formats/find_splitting.hpp"
#include "formats/symbol_table.hpp"
#include "formats/trace_outputs.hpp"
#include "nerode/core/error.hpp"
#include "nerode/formats/read_sample.hpp"
#include "python/interruptible.hpp"

namespace nerode::python {
namespace {

std::string_view utf8_of(py::handle text) {
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<std::size_t>(size)};
}

[[noreturn]] void refuse_item(std::size_t row, std::string_view what, py::handle item,
                              std::string_view advice) {
  throw py::type_error(fmt::format("string {} {} {}; {}", row + 1, what,
                                   py::repr(item).cast<std::string>(), advice));
}

/// The tokens of a list are mostly the same few objects, which spares hashing their text.
class TokenReader {
 public:
  explicit TokenReader(SymbolTable& table) : table_(table) {}

  Symbol symbol_of(py::handle token, std::size_t row) {
    auto& [object, symbol] = met_[(reinterpret_cast<std::uintptr_t>(token.ptr()) >> 4) % kPlaces];
    if (object.is(token)) return symbol;
    if (py::isinstance<py::str>(token)) {
      symbol = table_.symbol_of(utf8_of(token));
      object = py::reinterpret_borrow<py::object>(token);
      return symbol;
    }
    if (PyIndex_Check(token.ptr()) == 0)
      refuse_item(row, "holds", token, "a token is a str or an int");
    return table_.symbol_of(std::to_string(token.cast<std::int64_t>()));
  }

 private:
  static constexpr std::size_t kPlaces = 251;

  SymbolTable& table_;
  std::array<std::pair<py::object, Symbol>, kPlaces> met_;
};

void push_tokens(py::handle string, std::size_t row, TokenReader& tokens, Strings& strings) {
  if (PySequence_Check(string.ptr()) == 0 || py::isinstance<py::bytes>(string)) {
    refuse_item(row, "is", string,
                "a string is a str or a sequence of tokens (pandas.read_csv keeps strings as typed "
                "with dtype=str, keep_default_na=False)");
  }
  for (const py::handle token : string) strings.push_symbol(tokens.symbol_of(token, row));
  strings.end_word();
}

Splitting splitting_of_texts(const py::list& strings, const Expected& expected) {
  if (expected.splitting.split != Split::tokens && expected.alphabet.characters_only()) {
    return {Split::characters, "", expected.splitting.upper_case};
  }
  std::vector<std::string_view> texts;
  for (auto string = strings.begin(); string != strings.end() && texts.size() < kLinesProbed;
       ++string) {
    if (py::isinstance<py::str>(*string)) texts.push_back(utf8_of(*string));
  }
  return fitting_splitting(texts, expected);
}

Sample split_strings(const py::list& strings, const Splitting& splitting,
                     std::vector<Label> labels = {}, Labelling labelling = {}) {
  SymbolTable table;
  TokenReader reader(table);
  Strings words;
  bool only_sequences = true;
  for (const py::handle string : strings) {
    if (py::isinstance<py::str>(string)) {
      words.push_back(table.split(utf8_of(string), splitting));
      only_sequences = false;
    } else {
      push_tokens(string, words.size(), reader, words);
    }
  }
  for (const std::string& text : table.texts()) {
    if (text.empty() || text.contains('\0')) {
      throw InputError("a symbol is empty or holds a null character");
    }
  }
  Alphabet alphabet = table.put_in_order(words, splitting.upper_case == true);
  const bool tokens = only_sequences || !alphabet.characters_only();
  return {std::move(alphabet),
          std::move(words),
          std::move(labels),
          {.splitting = tokens ? Splitting{Split::tokens, splitting.separator} : splitting},
          std::move(labelling)};
}

}  // namespace

Sample sample_of(const py::list& strings, const Expected& expected, std::vector<Label> labels,
                 Labelling labelling) {
  const Splitting splitting = splitting_of_texts(strings, expected);
  const bool only_sequences = std::none_of(strings.begin(), strings.end(), [](py::handle string) {
    return py::isinstance<py::str>(string);
  });
  Sample sample = split_strings(strings, splitting, std::move(labels), std::move(labelling));
  check_symbols(sample, expected, only_sequences, warning_context());
  return sample;
}

py::list strings_of(const Sample& sample, const Expected& expected) {
  const std::vector<std::string>& texts = sample.alphabet().texts();
  const std::vector<py::str> tokens(texts.begin(), texts.end());
  const bool characters =
      sample.alphabet().characters_only() && expected.alphabet.characters_only();
  py::list strings(sample.size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Word word = sample[row];
    if (characters) {
      strings[row] = py::str(sample.alphabet().spell(word));
      continue;
    }
    const py::tuple string(word.size());
    for (std::size_t at = 0; at < word.size(); ++at) string[at] = tokens[word[at]];
    strings[row] = string;
  }
  return strings;
}

Sample traces_of(const py::list& inputs, const py::list& outputs) {
  if (inputs.size() != outputs.size())
    throw InputError(
        fmt::format("{} traces of inputs, and {} of outputs", inputs.size(), outputs.size()));
  const auto splitting_of = [](const py::list& strings) -> Splitting {
    const auto is_spaced = [](py::handle string) {
      return py::isinstance<py::str>(string) && holds_blank(utf8_of(string));
    };
    return {std::any_of(strings.begin(), strings.end(), is_spaced) ? Split::tokens
                                                                   : Split::characters};
  };
  const Sample given = split_strings(inputs, splitting_of(inputs));
  const Sample answers = split_strings(outputs, splitting_of(outputs));
  if (answers.alphabet().size() == 0) throw InputError("there is no output to learn from");
  const Traces traces = answers[0].size() > given[0].size() ? Traces::moore : Traces::mealy;
  for (std::size_t row = 0; row < given.size(); ++row) {
    if (answers[row].size() == given[row].size() + (traces == Traces::moore ? 1 : 0)) continue;
    throw InputError(
        fmt::format("trace {} has {} inputs and {} outputs; every trace needs one for each input "
                    "(Mealy), or every trace one more (Moore)",
                    row + 1, given[row].size(), answers[row].size()));
  }
  auto [labelling, labels] =
      outputs_named(answers.alphabet().texts(), traces, answers.strings().symbols());
  return {given.alphabet(), given.strings(), std::move(labels), given.origin(),
          std::move(labelling)};
}

py::array_t<std::int16_t> array_of(std::span<const Label> labels) {
  py::array_t<std::int16_t> array(static_cast<py::ssize_t>(labels.size()));
  std::ranges::transform(labels, array.mutable_data(),
                         [](Label label) { return static_cast<std::int16_t>(label); });
  return array;
}

py::list output_lists(std::span<const Label> outputs, const Strings& strings,
                      const Labelling& labelling, Traces traces) {
  std::vector<py::object> names;
  for (const std::string& name : labelling.names()) names.push_back(py::str(name));
  py::list lists(strings.size());
  for (std::size_t row = 0; row < strings.size(); ++row) {
    const std::span<const Label> own = outputs_of(outputs, row, strings, traces);
    const py::list list(own.size());
    for (std::size_t at = 0; at < own.size(); ++at)
      list[at] = own[at] == Label::unknown ? py::none() : names[number_of(own[at])];
    lists[row] = list;
  }
  return lists;
}

}  // namespace nerode::python
