#pragma once

#include <string>

#include "nerode/core/context.hpp"
#include "store/gram_reader.hpp"

namespace nerode {

/// Both stream the matrix in panels of rows, and the file appears whole or not at all.
/// They throw InputError for an unfinished matrix, and Interrupted if the context says to stop.

/// NumPy's format 1.0, in the matrix's own precision.
void export_npy(const GramReader& gram, const std::string& path, bool overwrite,
                const Context& context);

/// LIBSVM's precomputed kernel: "+1 0:row 1:K(row, 1) 2:K(row, 2) ...".
void export_libsvm(const GramReader& gram, const std::string& path, bool overwrite,
                   const Context& context);

}  // namespace nerode
