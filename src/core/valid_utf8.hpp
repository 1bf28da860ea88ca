#pragma once

#include <string>
#include <string_view>

namespace nerode {

/// With U+FFFD for any bytes that are no UTF-8, as in a file's name from an older system.
std::string valid_utf8(std::string_view bytes);

}  // namespace nerode
