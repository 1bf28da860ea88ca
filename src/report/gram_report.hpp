#pragma once

#include <string>

#include "report/document.hpp"

namespace nerode {

/// Of a large matrix it reads evenly spaced rows, so its time and memory hardly grow.
Document gram_document(const std::string& path);

}  // namespace nerode
