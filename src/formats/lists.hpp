#pragma once

#include "formats/records.hpp"

namespace nerode {

/// Whether most of the texts are flat lists, as Python, NumPy, R and JSON write them. Brackets
/// around mere words are not enough: they may be symbols.
bool are_lists(Texts texts);

/// Appends the items, each with kBetweenTokens after it. Throws InputError if the text is no list.
void unpack_list(std::string_view text, std::string& tokens);
/// The same in place, for every row.
void unpack_lists(Records& records);

}  // namespace nerode
