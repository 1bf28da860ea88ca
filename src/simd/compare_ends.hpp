#pragma once

#include "simd/count_matches.hpp"

namespace nerode::simd {

/// Up to this many values are compared as bytes, twice as many at once.
inline constexpr std::size_t kMaxByteValues = 255;

/// Adds to plain numbers by comparing states, for tiles too thin or DFAs too large for lines.
void add_comparisons(const Pass& pass, EndStates rows, EndStates columns, std::size_t column_count,
                     std::span<Counters> counters);

}  // namespace nerode::simd
