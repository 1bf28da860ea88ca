#pragma once

#include <string>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// Reads a file of strings, plain or gzipped; "-" is standard input. `context.inform` is told how
/// it was read, and warnings go to `context.note`. Throws InputError naming the file and line.
Sample read_sample(const std::string& path, const ReadOptions& options = {},
                   const Context& context = {});

/// Notes the symbols of the sample that were not expected. If they are most of it, the strings were
/// probably split in the wrong way: then, unless the user is `sure`, throws InputError.
void check_symbols(const Sample& sample, const Expected& expected, bool sure,
                   const Context& context);

struct RowsAndColumns {
  Sample rows;
  Sample columns;
};

/// Reads the columns as a matrix of them alone would, and the rows split alike. A file of labels or
/// negatives is for the columns, unless they have labels of their own or it fits the rows alone.
/// Either name may carry options of its own, as a sweep's problem may.
RowsAndColumns read_rows_and_columns(const std::string& rows, const std::string& columns,
                                     const ReadOptions& options, const Context& context = {});

}  // namespace nerode
