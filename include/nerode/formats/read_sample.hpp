#pragma once

#include <string>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// Reads a file of strings, plain or gzipped; "-" is standard input. The contents, never the name,
/// tell the format. Warnings go to `context.note`. Throws InputError naming the file and line.
Sample read_sample(const std::string& path, const ReadOptions& options = {},
                   const Context& context = {});

}  // namespace nerode
