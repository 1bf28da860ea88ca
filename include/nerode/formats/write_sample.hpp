#pragma once

#include <string>

#include "nerode/core/sample.hpp"

namespace nerode {

/// False for traces, and if a symbol or a class holds white space, which the format cannot spell.
bool fits_abbadingo(const Sample& sample);

/// Throws InputError unless it fits.
std::string abbadingo_text(const Sample& sample);

/// The columns are "string" and "label", or "inputs" and "outputs". If a symbol holds white space,
/// its column holds lists.
std::string csv_text(const Sample& sample);

}  // namespace nerode
