#include "core/valid_utf8.hpp"

#include <utf8.h>

namespace nerode {

std::string valid_utf8(std::string_view bytes) {
  // The library's range form throws if the text ends inside a character.
  std::string text = utf8::replace_invalid(std::string(bytes) + ' ');
  if (text.back() == ' ') text.pop_back();
  return text;
}

}  // namespace nerode
