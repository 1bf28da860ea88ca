#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/text.hpp"
#include "nerode/core/context.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// The delimiter of a table that has one column.
inline constexpr char kNoDelimiter = '\n';

/// Where a table keeps its strings and labels. Columns count from 0.
struct TableLayout {
  char delimiter = kNoDelimiter;
  std::size_t first_line = 1;  ///< Of the data, below any title and header.
  std::size_t width = 1;
  std::vector<std::string> header;
  std::size_t string_column = 0;
  std::optional<std::size_t> label_column;
};

/// None if no delimiter makes a table of the text.
std::optional<char> find_delimiter(const Text& text, const ReadOptions& options);

/// Throws InputError, naming the option that settles it, where the layout is ambiguous.
TableLayout find_layout(const Text& text, const ReadOptions& options, const Context& context);

}  // namespace nerode
