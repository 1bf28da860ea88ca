#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace nerode {

/// Pos, Neg, Tot, Av and Success in percent, as the 1997 paper prints them.
using PublishedRates = std::array<double, 5>;

/// The paper has these for the nets and their DUFAs.
std::optional<PublishedRates> published_rates(std::string_view method, std::string_view language);

/// Over all 15 languages. The paper has these for RPNI too.
std::optional<PublishedRates> published_mean(std::string_view method);

}  // namespace nerode
