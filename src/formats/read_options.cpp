#include "nerode/formats/read_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "formats/text.hpp"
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

template <std::string ReadOptions::* Field>
void set_text(ReadOptions& options, std::string_view value) {
  if (value.empty()) throw InputError("the value is empty");
  options.*Field = value;
}

template <auto Field>
void set_flag(ReadOptions& options, std::string_view value) {
  options.*Field = parse_switch(value);
}

void set_format(ReadOptions& options, std::string_view value) {
  options.format = choose<InputFormat>(
      value, {"auto", "abbadingo", "pautomac", "stamina", "table", "lines", "fasta", "fastq"});
}

void set_split(ReadOptions& options, std::string_view value) {
  options.split = choose<Split>(value, {"auto", "characters", "tokens"});
}

void set_classes(ReadOptions& options, std::string_view value) {
  options.classes = parse_count(value);
  if (!(options.classes >= 2 && options.classes <= kMaxClasses)) {
    throw InputError(fmt::format("'{}' is not a whole number from 2 to {}", value, kMaxClasses));
  }
}

constexpr std::array kReadOptions = std::to_array<ReadOption>({
    {"input-format", "NAME",
     "abbadingo, pautomac, stamina, table, lines, fasta or fastq (default: by contents)",
     set_format},
    {"split", "HOW", "symbols are characters or tokens (default: tokens if strings hold spaces)",
     set_split},
    {"separator", "TEXT", "symbols are the tokens between this text, such as ';'",
     set_text<&ReadOptions::separator>},
    {"labels", "FILE", "take the labels from this file, one a line",
     set_text<&ReadOptions::labels_path>},
    {"negatives", "FILE", "this file holds the negative strings, and the main one the positive",
     set_text<&ReadOptions::negatives_path>},
    {"string-column", "COLUMN", "a table's column of strings, by name or number from 1",
     set_text<&ReadOptions::string_column>},
    {"label-column", "COLUMN", "a table's column of labels, by name or number from 1, or none",
     set_text<&ReadOptions::label_column>},
    {"id-column", "COLUMN",
     "one event a row: rows with one value in this column make a string; or none",
     set_text<&ReadOptions::id_column>},
    {"output-column", "COLUMN", "a table's column with an output for each input, or none",
     set_text<&ReadOptions::output_column>},
    {"classes", "N", "there are this many classes, however rare some are", set_classes},
    {"header", "yes|no", "whether the first row is a header", set_flag<&ReadOptions::header>},
    {"positive", "LABEL", "this label is positive, and every other is negative",
     set_text<&ReadOptions::positive_label>},
    {"keep-case", "", "in FASTA, keep lower case distinct from upper case",
     set_flag<&ReadOptions::keep_case>},
    {"majority-vote", "", "where a string has several labels, keep the commonest; drop a tie",
     set_flag<&ReadOptions::majority_vote>},
});

}  // namespace

Expected expected_by(const Sample& sample, std::string owner) {
  Expected expected;
  expected.alphabet = sample.alphabet();
  expected.splitting = sample.origin().splitting;
  expected.labelling = sample.labelling();
  expected.owner = std::move(owner);
  return expected;
}

std::span<const ReadOption> read_options() { return kReadOptions; }

std::string take_read_options(std::string text, ReadOptions& options) {
  for (std::size_t mark = 0; !is_on_disk(text) && (mark = text.rfind("::")) != std::string::npos;
       text.resize(mark)) {
    const std::string option = text.substr(mark + 2);
    const std::size_t equals = option.find('=');
    set_read_option(options, option.substr(0, equals),
                    equals == std::string::npos ? "yes" : option.substr(equals + 1));
  }
  return text;
}

std::string take_second_file(const std::string& text, ReadOptions& options) {
  // Paths may hold either sign too, so it counts only where it ends a file's name.
  for (std::size_t sign = 0;
       !is_on_disk(text) && (sign = text.find_first_of("@+", sign + 1)) < text.size() - 1;) {
    if (!is_on_disk(text.substr(0, sign))) continue;
    (text[sign] == '@' ? options.labels_path : options.negatives_path) = text.substr(sign + 1);
    return text.substr(0, sign);
  }
  return text;
}

ReadOptions options_for_second_file(ReadOptions options, const Sample& first) {
  options.labels_path.clear();
  options.negatives_path.clear();
  options.majority_vote = false;
  options.expected = expected_by(first, first.origin().files.at(0));
  return options;
}

}  // namespace nerode
