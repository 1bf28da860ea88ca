#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "formats/label_words.hpp"
#include "formats/records.hpp"

namespace nerode {

/// Reads the labels of one file. What they mean shows only when all have been seen.
class LabelReader {
 public:
  LabelReader(const Text& text, const ReadOptions& options) : text_(text), options_(options) {}

  /// A number that stands for the cell until `settle`; equal for spellings of one class.
  Label read(std::string_view cell, std::size_t line) {
    if (options_.label_use == LabelUse::ignored) return Label::unknown;
    for (Spelling& spelling :
         std::span(spellings_).first(std::min(spellings_.size(), kSearchedSpellings))) {
      if (spelling.text == cell) return count(spelling);
    }
    return read_rare(cell, line);
  }

  /// Whether a cell so far reads as this usual label.
  [[nodiscard]] bool has_met(Label usual) const;

  /// Decides the classes, and gives the rows their final labels. Throws InputError for a label that
  /// may be a slip.
  void settle(Records& records, const Context& context) const;

 private:
  static constexpr std::size_t kSearchedSpellings = 8;

  struct Spelling {
    std::string text;
    Label label = Label::unknown;
    std::size_t rows = 0;
  };

  static Label count(Spelling& spelling) {
    ++spelling.rows;
    return spelling.label;
  }
  Label read_rare(std::string_view cell, std::size_t line);
  [[nodiscard]] Label against_the_rest(std::string_view cell) const;

  const Text& text_;
  const ReadOptions& options_;
  std::vector<Spelling> spellings_;
  std::unordered_map<std::string, std::size_t> spelling_of_text_;
  std::unordered_map<std::string, Label> label_of_key_;
  std::vector<std::size_t> first_lines_;  ///< By the numbers that `read` gives.
  bool met_positive_ = false;
};

}  // namespace nerode
