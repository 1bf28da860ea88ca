#pragma once

#include <string_view>

namespace nerode {

std::string_view version();

}  // namespace nerode
