#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "simd/end_states.hpp"

namespace nerode::simd {

inline constexpr std::size_t kShuffleStrings = 128;
/// The symbol that pads a short string at its front. It leaves the DFA in state 0.
inline constexpr std::uint8_t kShufflePadding = 0x80;

/// A DFA small enough for byte shuffles.
struct ByteDfa {
  std::array<std::uint8_t, 128> next;    ///< At symbol * states + state.
  std::array<std::uint8_t, 128> output;  ///< What to report for a string that ends in a state.
};

/// The most transitions that run_by_shuffle takes: 128, or 0 on a target without vectors.
std::size_t shuffle_capacity();

/// Runs each DFA over kShuffleStrings strings, one in each lane. `steps` has a byte for each
/// string, step after step: its symbol times the number of states.
void run_by_shuffle(std::span<const ByteDfa> dfas, std::size_t states, std::size_t transitions,
                    std::span<const std::uint8_t> steps, EndStates ends);

}  // namespace nerode::simd
