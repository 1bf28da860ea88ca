#pragma once

#include "formats/records.hpp"

namespace nerode {

/// Whether most of the texts are flat lists, as Python, NumPy, R and JSON write them. Brackets
/// around mere words are not enough: they may be symbols.
bool are_lists(Texts texts);

/// Turns each list into its tokens. Throws InputError for a string that is none.
void unpack_lists(Records& records);

}  // namespace nerode
