#include "formats/dot_escapes.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace nerode {
namespace {

/// Graphviz draws the second of each pair as the first.
constexpr auto kDotEscapes = std::to_array<std::pair<char, std::string_view>>({{'\\', "\\\\"},
                                                                               {'\n', "\\n"},
                                                                               {'\r', "&#13;"},
                                                                               {'&', "&amp;"},
                                                                               {'"', "&quot;"},
                                                                               {'<', "&lt;"},
                                                                               {'>', "&gt;"},
                                                                               {'/', "&#47;"},
                                                                               {' ', "&#32;"},
                                                                               {'l', "&#108;"},
                                                                               {'|', "\\|"},
                                                                               {'{', "\\{"},
                                                                               {'}', "\\}"}});

}  // namespace

std::string dot_escaped(std::string_view text, std::string_view more) {
  std::string label;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    // AALpy undoes no escapes, so these two get one only where they must.
    const bool harmless = character == '&' ? text.find(';', at) >= text.find(' ', at)
                                           : character == ' ' && at > 0 && at + 1 < text.size();
    const bool special =
        std::string_view("\\\n\r&").contains(character) || more.contains(character);
    if (special && !harmless) {
      label += std::ranges::find(kDotEscapes, character, [](const auto& pair) {
                 return pair.first;
               })->second;
    } else {
      label.append(character == '"' ? 1 : 0, '\\') += character;
    }
  }
  return label;
}

std::string dot_unescaped(std::string_view label) {
  std::string text;
  while (!label.empty()) {
    const auto* escape = label[0] != '\\' && label[0] != '&'
                             ? kDotEscapes.end()
                             : std::ranges::find_if(kDotEscapes, [&](const auto& pair) {
                                 return label.starts_with(pair.second);
                               });
    const bool escaped = escape != kDotEscapes.end();
    text += escaped ? escape->first : label.front();
    label.remove_prefix(escaped ? escape->second.size() : 1);
  }
  return text;
}

}  // namespace nerode
