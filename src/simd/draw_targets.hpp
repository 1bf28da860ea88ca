#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace nerode::simd {

/// One uniform random DFA, as RandomDfas defines it.
struct DfaDraw {
  static constexpr std::size_t kFewestSymbols = 8;
  static constexpr std::size_t kFewestStates = 4;

  std::array<std::uint64_t, 2> key;
  std::uint64_t number;
  std::size_t states;
  std::size_t targets_per_word;
  std::span<const std::uint64_t> symbol_hashes;
};

/// Writes its targets as [symbol][state], with a symbol in each vector lane. False, with nothing
/// written, if the DFA is too small or the vectors too narrow to gain.
bool draw_targets(const DfaDraw& draw, std::uint16_t* next);

}  // namespace nerode::simd
