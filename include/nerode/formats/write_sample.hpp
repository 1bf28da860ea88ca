#pragma once

#include <string>

#include "nerode/core/sample.hpp"

namespace nerode {

/// False if a symbol holds white space, which the format cannot spell.
bool fits_abbadingo(const Alphabet& alphabet);
/// Throws InputError unless it fits.
std::string abbadingo_text(const Sample& sample);

/// The columns are "string" and "label". If a symbol holds white space, the strings are lists.
std::string csv_text(const Sample& sample);

}  // namespace nerode
