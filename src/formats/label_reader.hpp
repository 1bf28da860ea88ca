#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// 1/0, +/-, true/false and the like, in any case. -1 is negative here, and ? is unknown.
std::optional<Label> parse_label(std::string_view text);

/// Empty, ? or NA.
bool is_missing_label(std::string_view cell);

/// Reads the labels of one file, and remembers enough to explain what is wrong with them.
class LabelReader {
 public:
  LabelReader(const Text& text, const ReadOptions& options)
      : text_(text), positive_(options.positive_label), use_(options.label_use) {}

  Label read(std::string_view cell, std::size_t line) {
    if (use_ == LabelUse::ignored) return Label::unknown;
    for (const Spelling& spelling : spellings_) {
      if (spelling.text == cell) return spelling.label;
    }
    return read_new(cell, line);
  }
  /// Call last. Throws InputError unless the labels were understood and make two classes at most.
  void check(const Context& context) const;

 private:
  struct Spelling {
    std::string text;
    std::size_t line = 0;
    Label label = Label::unknown;
    bool understood = true;
  };
  Label read_new(std::string_view cell, std::size_t line);
  [[noreturn]] void fail_on(const Spelling& odd) const;

  const Text& text_;
  std::string_view positive_;
  LabelUse use_;
  std::vector<Spelling> spellings_;  // The first few.
  std::optional<Spelling> first_odd_;
  bool met_positive_ = false;
};

}  // namespace nerode
