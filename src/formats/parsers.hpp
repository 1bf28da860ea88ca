#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "formats/label_reader.hpp"
#include "formats/records.hpp"

namespace nerode {

/// Each adds the rows of its format to `records`, by the layout that is there.
void parse_counted(const Text& text, LabelReader& labels, const Context& context, Records& records);
void parse_stamina(const Text& text, std::string_view separator, LabelReader& labels,
                   Records& records);
void parse_sequences(const Text& text, const ReadOptions& options, LabelReader& labels,
                     Records& records);
void parse_table(const Text& text, LabelUse use, LabelReader& labels, Records& records);

/// The first line of an Abbadingo or PAutomaC file.
struct CountedHeader {
  std::size_t strings = 0;
  std::size_t symbols = 0;
  /// FlexFringe declares values that follow each label or symbol after a colon.
  bool label_attributes = false;
  bool symbol_attributes = false;
};
std::optional<CountedHeader> parse_counted_header(std::string_view line);

Layout stamina_layout(bool label_last, std::size_t first_line);
/// Takes the first or last token off a line.
std::string_view take_label(std::string_view& line, bool last, std::string_view separator);

/// read_sample, on a text that is already in memory.
Sample parse_sample(const Text& text, const ReadOptions& options, const Context& context);

}  // namespace nerode
