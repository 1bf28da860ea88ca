#pragma once

#include <span>
#include <string_view>

#include "formats/layout.hpp"

namespace nerode {

/// kNoDelimiter if none makes a table of the text, whose first lines are given.
char find_delimiter(const Text& text, std::span<const std::string_view> lines,
                    const ReadOptions& options);

/// One column without a header or quotes is plain lines, unless it is `surely_table`.
Layout find_table_layout(const Text& text, char delimiter, bool surely_table,
                         const ReadOptions& options, const Context& context);

}  // namespace nerode
