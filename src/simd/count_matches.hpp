#pragma once

// Counts, for each pair of a row and a column string, the DFAs under which both end alike.
//
// For each DFA and each end state, one cache line has a bit for each of 512 columns that end there.
// A row then selects one line a DFA, whatever the number of states, and carry-save adders sum the
// lines into counters that are stored as bit planes. That is one load and one full adder for each
// vector of pairs, and needs no population count.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "simd/end_states.hpp"

namespace nerode::simd {

inline constexpr std::size_t kLineColumns = 512;
inline constexpr std::size_t kMaxCount = 0xFFFF;

/// Bit b of word w stands for column 32 b + w.
struct alignas(64) Line {
  std::array<std::uint16_t, 32> words;
};

/// One row's counts for 512 columns: 16 bit planes, or 512 plain numbers.
struct Counters {
  std::array<Line, 16> lines;

  std::uint16_t* numbers() { return reinterpret_cast<std::uint16_t*>(lines.data()); }
};

/// How the DFAs of one pass are laid out as lines.
struct Pass {
  std::size_t values;       ///< End states are below this.
  bool zero_never_matches;  ///< So that with values 0 and 1, only "both accept" counts.
  std::size_t group;        ///< 1, or 3: three DFAs share a selection, of a low and a high line.
  std::size_t dfas;         ///< At most group * selections.
  std::size_t selections;   ///< For each row: a power of two from 16 to 256.

  [[nodiscard]] std::size_t choices() const {
    return group == 1 ? values : values * values * values;
  }
  /// At most kMaxLines.
  [[nodiscard]] std::size_t lines() const { return selections * choices(); }
};

inline constexpr std::size_t kMaxLines = 4096;
/// Selections are interleaved for this many rows.
inline constexpr std::size_t kRowsInterleaved = 8;
/// And are made for this many at a time: a cache line of end states.
inline constexpr std::size_t kRowsInBand = 32;

/// Writes which lines each row selects: pass.selections for each, in whole bands.
void select_lines(const Pass& pass, EndStates rows, std::size_t count, std::uint16_t* selections);

/// Writes the lines of 512 columns: pass.lines() low ones, and as many high ones for groups.
void build_lines(const Pass& pass, EndStates columns, Line* lines);

/// Adds each row's selected lines to its bit planes. No count will pass `highest`.
void add_lines(const Pass& pass, const Line* lines, const std::uint16_t* selections,
               std::size_t highest, std::span<Counters> rows);

/// Turns bit planes into plain numbers, in place.
void planes_to_numbers(Counters& counters);

}  // namespace nerode::simd
