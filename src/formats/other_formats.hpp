#pragma once

#include "formats/text.hpp"

namespace nerode {

/// These throw InputError, with the format's name, for a file that starts as one that Nerode does
/// not read strings from.
void refuse_binary_formats(const Text& text);
void refuse_other_text_formats(const Text& text);

}  // namespace nerode
