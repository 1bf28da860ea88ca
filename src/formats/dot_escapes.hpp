#pragma once

#include <string>
#include <string_view>

namespace nerode {

/// The text for a label in quotes, which Graphviz draws as typed. `more` are characters that the
/// label's place gives a meaning: some of "/<>l ".
std::string dot_escaped(std::string_view text, std::string_view more = "");
/// The reverse, once the parser has taken the backslashes off quotes.
std::string dot_unescaped(std::string_view label);

}  // namespace nerode
