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

/// A DFA on up to 128 symbols, of which those that act alike share a row of the table.
struct ClassedDfa {
  std::size_t symbols = 0;
  std::size_t transitions = 0;  ///< Rows times states: 1 to shuffle_capacity().
  std::array<std::uint8_t, 128> row_of_symbol = {};  ///< Where the row starts in `next`.
  std::array<std::uint8_t, 128> next = {};
};

/// Writes the end states of kShuffleStrings strings. `steps` is as above, but holds plain symbols.
void run_by_classes(const ClassedDfa& dfa, std::span<const std::uint8_t> steps, std::uint8_t* ends);

}  // namespace nerode::simd
