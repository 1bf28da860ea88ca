#include "nerode/core/version.hpp"

namespace nerode {

std::string_view version() { return NERODE_VERSION; }

}  // namespace nerode
