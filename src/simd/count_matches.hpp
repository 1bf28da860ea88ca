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
#include <vector>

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

/// For each row, the DFAs under which it ends otherwise than the row before.
struct Differences {
  /// Each selects the line to take away and the line to add, in its low and high half. A row's are
  /// padded with the line kDifferenceLines, which must be empty.
  std::vector<std::uint32_t> pairs;
  std::vector<std::uint32_t> starts;  ///< Of each row's, and then their end.
};
inline constexpr std::size_t kMaxDifferences = 1024;

/// They stay in the second-level cache, with counters and differences passing through it.
inline constexpr std::size_t kDifferenceLines = 3072;

/// End states as [DFA][row]. 64 bytes past the last must be readable.
struct SortedEnds {
  const std::uint8_t* data;
  std::size_t stride;
  std::size_t dfas;  ///< At most kMaxDifferences, and kDifferenceLines / values.
  std::size_t rows;
  std::size_t values;
};

/// For lines in groups of 1. Before the first row no line is selected.
void list_differences(const SortedEnds& sorted, Differences& differences);

/// Adds to each row's bit planes its differences, and 1 for each, modulo 2^16.
void add_differences(const Line* lines, const Differences& differences, std::span<Counters> rows);

/// Turns bit planes into plain numbers, in place.
void planes_to_numbers(Counters& counters);

/// Up to this many values are compared as bytes, twice as many at once.
inline constexpr std::size_t kMaxByteValues = 255;

/// Adds to plain numbers by comparing states, for tiles too thin or DFAs too large for lines.
void add_comparisons(const Pass& pass, EndStates rows, EndStates columns, std::size_t column_count,
                     std::span<Counters> counters);

}  // namespace nerode::simd
