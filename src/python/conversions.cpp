#include "python/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "formats/find_splitting.hpp"
#include "formats/symbol_table.hpp"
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

void push_tokens(py::handle string, std::size_t row, SymbolTable& table, Strings& strings) {
  if (PySequence_Check(string.ptr()) == 0 || py::isinstance<py::bytes>(string)) {
    refuse_item(row, "is", string,
                "a string is a str or a sequence of tokens (pandas.read_csv keeps strings as typed "
                "with dtype=str, keep_default_na=False)");
  }
  for (const py::handle token : string) {
    if (py::isinstance<py::str>(token)) {
      strings.push_symbol(table.symbol_of(utf8_of(token)));
    } else if (PyIndex_Check(token.ptr()) != 0) {
      strings.push_symbol(table.symbol_of(std::to_string(token.cast<std::int64_t>())));
    } else {
      refuse_item(row, "holds", token, "a token is a str or an int");
    }
  }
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

}  // namespace

Sample sample_of(const py::list& strings, const Expected& expected, std::vector<Label> labels) {
  const Splitting splitting = splitting_of_texts(strings, expected);
  SymbolTable table;
  Strings words;
  bool only_sequences = true;
  for (const py::handle string : strings) {
    if (py::isinstance<py::str>(string)) {
      words.push_back(table.split(utf8_of(string), splitting));
      only_sequences = false;
    } else {
      push_tokens(string, words.size(), table, words);
    }
  }
  for (const std::string& text : table.texts()) {
    if (text.empty() || text.find('\0') != std::string::npos) {
      throw InputError("a symbol is empty or holds a null character");
    }
  }
  Alphabet alphabet = table.put_in_order(words, splitting.upper_case == true);
  const bool tokens = only_sequences || !alphabet.characters_only();
  Sample sample(std::move(alphabet), std::move(words), std::move(labels),
                {.splitting = tokens ? Splitting{Split::tokens, splitting.separator} : splitting});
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

py::array_t<std::int8_t> array_of(const std::vector<Label>& labels) {
  py::array_t<std::int8_t> array(static_cast<py::ssize_t>(labels.size()));
  std::ranges::transform(labels, array.mutable_data(),
                         [](Label label) { return static_cast<std::int8_t>(label); });
  return array;
}

}  // namespace nerode::python
