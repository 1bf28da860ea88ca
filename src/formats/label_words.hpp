#pragma once

#include "nerode/core/labelling.hpp"

// What the text of a label means.
namespace nerode {

/// 1/0, +/-, true/false and the like, in any case. -1 is negative here, and ? is unknown.
std::optional<Label> parse_label(std::string_view text);

/// Empty, ? or NA.
bool is_missing_label(std::string_view cell);
bool is_minus_one(std::string_view text);
/// Such as #DIV/0!.
bool is_spreadsheet_error(std::string_view cell);

/// The same for "Cat" and "cat", and for "2" and "2.0".
std::string class_key(std::string_view cell);

/// Numbers by their value, and then words. Of two names, one that reads as negative comes first.
Labelling in_order(std::vector<std::string> names, Traces traces = Traces::none);

}  // namespace nerode
