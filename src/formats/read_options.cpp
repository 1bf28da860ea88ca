#include "nerode/formats/read_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "nerode/core/error.hpp"

namespace nerode {
namespace {

/// The choices are in the order of the type's values.
template <typename Value>
Value choose(std::string_view value, std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<Value>(found - choices.begin());
  std::string list;
  for (const std::string_view choice : choices) list.append(", ").append(choice);
  throw InputError(fmt::format("'{}' is not one of {}", value, list.substr(2)));
}

template <std::string ReadOptions::*Field>
void set_text(ReadOptions& options, std::string_view value) {
  if (value.empty()) throw InputError("the value is empty");
  options.*Field = value;
}

template <auto Field>
void set_flag(ReadOptions& options, std::string_view value) {
  options.*Field = choose<bool>(value, {"no", "yes"});
}

void set_format(ReadOptions& options, std::string_view value) {
  options.format =
      choose<InputFormat>(value, {"auto", "abbadingo", "stamina", "table", "lines", "fasta"});
}

void set_split(ReadOptions& options, std::string_view value) {
  options.split = choose<Split>(value, {"auto", "characters", "tokens"});
}

constexpr std::array kReadOptions = std::to_array<ReadOption>({
    {"input-format", "NAME", "abbadingo, stamina, table, lines or fasta (default: by contents)",
     set_format},
    {"split", "HOW", "symbols are characters or tokens (default: tokens if strings hold spaces)",
     set_split},
    {"labels", "FILE", "take the labels from this file, one a line",
     set_text<&ReadOptions::labels_path>},
    {"negatives", "FILE", "this file holds the negative strings, and the main one the positive",
     set_text<&ReadOptions::negatives_path>},
    {"string-column", "COLUMN", "a table's column of strings, by name or number from 1",
     set_text<&ReadOptions::string_column>},
    {"label-column", "COLUMN", "a table's column of labels, by name or number from 1, or none",
     set_text<&ReadOptions::label_column>},
    {"header", "yes|no", "whether a table's first row names its columns",
     set_flag<&ReadOptions::header>},
    {"positive", "LABEL", "this label is positive, and every other is negative",
     set_text<&ReadOptions::positive_label>},
    {"keep-case", "", "in FASTA, keep lower case distinct from upper case",
     set_flag<&ReadOptions::keep_case>},
    {"majority-vote", "", "where a string has both labels, keep the commoner; drop a tie",
     set_flag<&ReadOptions::majority_vote>},
});

}  // namespace

std::span<const ReadOption> read_options() { return kReadOptions; }

void set_read_option(ReadOptions& options, std::string_view name, std::string_view value) {
  const auto* option = std::ranges::find(kReadOptions, name, &ReadOption::name);
  if (option == kReadOptions.end()) {
    throw InputError(fmt::format("'{}' is not an option for reading strings", name));
  }
  try {
    option->set(options, value);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}", name, error.what()));
  }
}

ReadOptions options_for_second_file(ReadOptions first, const Alphabet& alphabet) {
  first.labels_path.clear();
  first.negatives_path.clear();
  first.majority_vote = false;
  first.expected_alphabet = alphabet;
  return first;
}

}  // namespace nerode
