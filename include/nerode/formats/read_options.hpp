#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nerode/core/alphabet.hpp"

namespace nerode {

enum class InputFormat { automatic, abbadingo, stamina, table, lines, fasta };
enum class Split { automatic, characters, tokens };

/// What to say about a file of strings where its contents do not tell.
struct ReadOptions {
  InputFormat format = InputFormat::automatic;
  Split split = Split::automatic;
  std::string labels_path;     ///< A file with one label for each string.
  std::string negatives_path;  ///< A file of negative strings; the main file's are then positive.
  std::string string_column;   ///< A name from the header, or a number from 1.
  std::string label_column;    ///< The same, or "none".
  std::optional<bool> header;
  std::string positive_label;  ///< If set, every other label is negative.
  bool keep_case = false;
  bool majority_vote = false;
  /// Of the model or sample that the strings are for, so that both are split alike.
  Alphabet expected_alphabet;
};

/// One field of ReadOptions as users type it. The command line, sweeps and Python share these rows.
struct ReadOption {
  std::string_view name;
  std::string_view value_name;  ///< Empty for a flag, which `set` takes as "yes" or "no".
  std::string_view help;
  void (*set)(ReadOptions& options, std::string_view value);
};

std::span<const ReadOption> read_options();

/// Throws InputError for an unknown name or a bad value.
void set_read_option(ReadOptions& options, std::string_view name, std::string_view value);

/// The options for a second file that goes with `first`'s, such as its test strings: the same
/// layout and alphabet, without the companion files and the vote.
ReadOptions options_for_second_file(ReadOptions first, const Alphabet& alphabet);

}  // namespace nerode
