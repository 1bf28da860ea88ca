#pragma once

#include <span>
#include <string_view>

#include "formats/records.hpp"

namespace nerode {

/// The expected splitting, unless another leaves fewer of the texts with unknown symbols: tokens of
/// one character may be written with or without their separator, and that may be another one.
Splitting fitting_splitting(std::span<const std::string_view> texts, const Expected& expected);

/// Whether the text, or most of the texts, can be read as expected symbols alone.
bool is_spelled(std::string_view text, const Expected& expected);
bool mostly_spelled(std::span<const std::string_view> texts, const Expected& expected);

/// For those of the files whose format leaves it open. Throws InputError, naming the option, where
/// the strings allow two.
Splitting find_splitting(std::span<const Records> files, const ReadOptions& options,
                         const Context& context);

}  // namespace nerode
