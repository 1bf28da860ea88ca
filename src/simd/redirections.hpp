#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "nerode/core/alphabet.hpp"

namespace nerode::simd {

inline constexpr std::size_t kMaxRedirectedStates = 128;
using StateBytes = std::array<std::uint8_t, kMaxRedirectedStates>;

/// What one string says of every redirection of every transition that it takes.
struct Redirections {
  std::size_t width = 0;  ///< The states, rounded up to 16 or else to a multiple of 32.
  std::span<const StateBytes> columns;  ///< For each symbol, each state's target.
  StateBytes values = {};               ///< For each state, from 0 to 127.
  /// For each transition, as state * symbols + symbol: `width` sums of miss * change, and then as
  /// many of change^2. `change` is what the string's value would gain if that one use of the
  /// transition led to another state, and `miss` is what the value lacks of the string's target.
  std::span<std::int32_t> sums;
};

/// Adds a string's terms to the sums, by one pass forward and one backward. `path` has room for its
/// length.
void add_redirections(const Redirections& redirections, Word word, std::int32_t target,
                      std::uint32_t* path);

}  // namespace nerode::simd
