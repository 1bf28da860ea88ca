#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nerode/core/option.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

enum class InputFormat { automatic, abbadingo, pautomac, stamina, table, lines, fasta, fastq };

/// What the caller does with a file's labels.
enum class LabelUse {
  needed,   ///< A doubtful label is an error, and a reading with labels is preferred.
  copied,   ///< The same, but a column that makes no classes passes as unlabelled.
  ignored,  ///< They are only told apart from the strings.
};

/// The symbols of the model or sample that a file's strings are for. Empty if there is none.
struct Expected {
  Alphabet alphabet = {};
  Splitting splitting = {};
  Labelling labelling = {};
  std::string owner = {};  ///< For messages: "the model", or a file.
  bool rejects_new_symbols = false;
};

Expected expected_by(const Sample& sample, std::string owner);

/// What to say about a file of strings where its contents do not tell.
struct ReadOptions {
  InputFormat format = InputFormat::automatic;
  Split split = Split::automatic;
  std::string separator;       ///< Between tokens, in place of blanks.
  std::string labels_path;     ///< A file with one label for each string.
  std::string negatives_path;  ///< A file of negative strings; the main file's are then positive.
  std::string string_column;   ///< A name from the header, or a number from 1.
  std::string label_column;    ///< The same, or "none".
  std::string id_column;       ///< The same. Rows with one id are the symbols of one string.
  std::string output_column;   ///< The same. It holds the outputs of traces.
  std::optional<bool> header;
  std::optional<std::size_t> classes;  ///< How many there are, where a rare one could be a slip.
  std::string positive_label;          ///< If set, every other label is negative.
  bool keep_case = false;
  bool majority_vote = false;
  LabelUse label_use = LabelUse::needed;
  Expected expected;

  [[nodiscard]] bool labelled_elsewhere() const {
    return !labels_path.empty() || !negatives_path.empty();
  }
  [[nodiscard]] bool names_columns() const {
    return !string_column.empty() || !label_column.empty() || !id_column.empty() ||
           !output_column.empty();
  }
  [[nodiscard]] bool split_is_given() const {
    return split != Split::automatic || !separator.empty();
  }
};

using ReadOption = OptionRow<ReadOptions>;
std::span<const ReadOption> read_options();

/// Throws InputError for an unknown name or a bad value.
inline void set_read_option(ReadOptions& options, std::string_view name, std::string_view value) {
  set_option(read_options(), options, name, value);
}

/// Takes each ::OPTION=VALUE or ::SWITCH off the end of `text` and into `options`.
std::string take_read_options(std::string text, ReadOptions& options);

/// The same for the second file of STRINGS@LABELS or POSITIVES+NEGATIVES. The name of a file that
/// exists stays whole.
std::string take_second_file(const std::string& text, ReadOptions& options);

/// The options for strings that go with `first`, such as its test strings: the same layout and
/// symbols, without the companion files and the vote.
ReadOptions options_for_second_file(ReadOptions options, const Sample& first);

}  // namespace nerode
