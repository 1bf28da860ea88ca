#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/text.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// The delimiter of a table that has one column.
inline constexpr char kNoDelimiter = '\n';

/// How a file of strings is read. It is decided once, and the parsers then guess nothing.
struct Layout {
  InputFormat format = InputFormat::lines;
  std::size_t first_line = 1;  ///< Of the data, below any title and header.

  // A table's columns count from 0. A labelled line has two: its label, and the rest.
  char delimiter = kNoDelimiter;
  std::size_t width = 1;
  std::vector<std::string> header = {};
  std::size_t string_column = 0;
  std::optional<std::size_t> label_column = {};
  std::optional<std::size_t> id_column = {};      ///< Set if each row is one event.
  std::optional<std::size_t> output_column = {};  ///< Set if the strings are traces.

  bool lists = false;  ///< Each string is written as ['a', 'b'].
  /// The strings settle it last, unless the format has.
  Splitting splitting = {};

  /// Such as "table with ',', header on line 1, strings in column 2 'seq'; characters".
  [[nodiscard]] std::string text() const;
};

/// All that the first lines tell. Where two readings are plausible, throws InputError naming the
/// option that settles it.
Layout find_layout(const Text& text, const ReadOptions& options, const Context& context);

}  // namespace nerode
