#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "report/document.hpp"

namespace nerode {

std::string html_page(const Document& document);

std::string html_text(std::string_view text);

/// Red, green and blue on a scale from pale at 0 to dark at 1.
std::array<std::uint8_t, 3> heat_colour(double heat);
std::string css_heat_colour(double heat);

/// A data URL of an image with a pixel for each heat, row by row. NaN is grey.
std::string heat_image_url(std::span<const double> heats, std::size_t width);

}  // namespace nerode
