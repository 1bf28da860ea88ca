#pragma once

#include <string>

#include "nerode/core/sample.hpp"

namespace nerode {

/// Throws InputError if a symbol holds white space, which the format cannot spell.
std::string abbadingo_text(const Sample& sample);

/// The columns are "string" and "label".
std::string csv_text(const Sample& sample);

}  // namespace nerode
