#pragma once

#include "formats/layout.hpp"
#include "formats/table_probe.hpp"

namespace nerode {

/// kNoDelimiter if none makes a table of the text, whose first lines are given.
char find_delimiter(const Text& text, Texts lines, const ReadOptions& options);

/// One column without a header or quotes is plain lines, unless it is `surely_table`.
Layout find_table_layout(const Text& text, char delimiter, bool surely_table,
                         const ReadOptions& options, const Context& context);

/// Its last step: what the columns hold, by the probe's rows from `first_row` on.
void find_columns(const Text& text, const TableProbe& probe, std::size_t first_row,
                  const ReadOptions& options, Layout& layout);

}  // namespace nerode
