#include "simd/count_matches.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/count_matches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kLineWords = kLineColumns / 16;
using Words = hn::CappedTag<std::uint16_t, kLineWords>;
using Vector = hn::Vec<Words>;
constexpr std::size_t kLanes = hn::MaxLanes(Words());
/// Selections count in units of 8 bytes, which an x86 address scales for free.
constexpr std::size_t kWordsPerUnit = 4;
constexpr std::size_t kUnitsPerLine = kLineWords / kWordsPerUnit;

HWY_INLINE Vector load(const Line& line, std::size_t word) {
  return hn::Load(Words(), line.words.data() + word);
}
HWY_INLINE void store(Vector bits, Line& line, std::size_t word) {
  hn::Store(bits, Words(), line.words.data() + word);
}

/// Adds two bits to `sum` in each position, and returns the carries.
HWY_INLINE Vector full_add(Vector& sum, Vector first, Vector second) {
  const Vector differ = hn::Xor(first, second);
  const Vector carry = hn::Or(hn::And(differ, sum), hn::AndNot(differ, first));
  sum = hn::Xor(sum, differ);
  return carry;
}

template <int Distance>
HWY_INLINE void swap_bit_blocks(Vector (&rows)[16], std::uint16_t mask) {
#pragma GCC unroll 16
  for (int row = 0; row < 16; ++row) {
    if ((row & Distance) != 0) continue;
    const Vector moved = hn::And(hn::Xor(hn::ShiftRight<Distance>(rows[row]), rows[row + Distance]),
                                 hn::Set(Words(), mask));
    rows[row + Distance] = hn::Xor(rows[row + Distance], moved);
    rows[row] = hn::Xor(rows[row], hn::ShiftLeft<Distance>(moved));
  }
}

/// Turns 512 numbers into their 16 bit planes, or back: a 16 x 16 bit transpose in each lane.
HWY_INLINE void transpose(const std::uint16_t* from, Counters& to) {
  for (std::size_t word = 0; word < kLineWords; word += kLanes) {
    Vector rows[16];
    for (std::size_t row = 0; row < 16; ++row) {
      rows[row] = hn::LoadU(Words(), from + row * kLineWords + word);
    }
    swap_bit_blocks<8>(rows, 0x00FF);
    swap_bit_blocks<4>(rows, 0x0F0F);
    swap_bit_blocks<2>(rows, 0x3333);
    swap_bit_blocks<1>(rows, 0x5555);
    for (std::size_t row = 0; row < 16; ++row) store(rows[row], to.lines[row], word);
  }
}

void planes_to_numbers(Counters& counters) { transpose(counters.numbers(), counters); }

template <std::size_t Group>
void select_for_band(const Pass pass, EndStates rows, std::uint16_t* HWY_RESTRICT selections) {
  const hn::CappedTag<std::uint16_t, kRowsInterleaved> few;
  const auto values = hn::Set(few, static_cast<std::uint16_t>(pass.values));
  const auto units = hn::Set(few, kUnitsPerLine);
  for (std::size_t selection = 0; selection < pass.selections; ++selection) {
    const auto base = hn::Set(few, static_cast<std::uint16_t>(selection * pass.choices()));
    // A DFA past the last has empty lines, so any end state will do for it.
    const std::uint16_t* ends[Group];
    for (std::size_t k = 0; k < Group; ++k) {
      ends[k] = rows.under(std::min(selection * Group + k, pass.dfas - 1));
    }
    for (std::size_t row = 0; row < kRowsInBand; row += hn::MaxLanes(few)) {
      auto choice = hn::LoadU(few, ends[0] + row);
      for (std::size_t k = 1; k < Group; ++k) {
        choice = hn::Add(hn::Mul(choice, values), hn::LoadU(few, ends[k] + row));
      }
      const std::size_t within = row % kRowsInterleaved;
      hn::StoreU(
          hn::Mul(hn::Add(base, choice), units), few,
          selections + (row - within) * pass.selections + selection * kRowsInterleaved + within);
    }
  }
}

void select_lines(const Pass& pass, EndStates rows, std::size_t count, std::uint16_t* selections) {
  const auto select = pass.group == 1 ? select_for_band<1> : select_for_band<3>;
  for (std::size_t band = 0; band < count; band += kRowsInBand) {
    select(pass, rows.from(band), selections + band * pass.selections);
  }
}

/// One line for each end state of one DFA. A DFA past the last matches nothing.
HWY_INLINE void build_single_lines(const Pass& pass, EndStates columns, std::size_t dfa,
                                   Line* lines) {
  if (dfa >= pass.dfas) {
    std::fill_n(lines, pass.values, Line{});
    return;
  }
  Counters planes;
  transpose(columns.under(dfa), planes);
  for (std::size_t word = 0; word < kLineWords; word += kLanes) {
    store(hn::Set(Words(), 0xFFFF), lines[0], word);
    for (std::size_t bit = 0, known = 1; known < pass.values; ++bit, known *= 2) {
      const Vector plane = load(planes.lines[bit], word);
      for (std::size_t value = 0; value < known && value + known < pass.values; ++value) {
        const Vector either = load(lines[value], word);
        store(hn::AndNot(plane, either), lines[value], word);
        store(hn::And(plane, either), lines[value + known], word);
      }
    }
  }
  if (pass.zero_never_matches) lines[0] = {};
}

HWY_INLINE void build_group_lines(const Pass& pass, EndStates columns, std::size_t first_dfa,
                                  Line* low, Line* high) {
  constexpr std::size_t kMaxValues = 8;
  Line single[3][kMaxValues];
  for (std::size_t k = 0; k < 3; ++k) build_single_lines(pass, columns, first_dfa + k, single[k]);
  for (std::size_t i = 0; i < pass.values; ++i) {
    for (std::size_t j = 0; j < pass.values; ++j) {
      for (std::size_t k = 0; k < pass.values; ++k, ++low, ++high) {
        for (std::size_t word = 0; word < kLineWords; word += kLanes) {
          Vector sum = load(single[2][k], word);
          store(full_add(sum, load(single[0][i], word), load(single[1][j], word)), *high, word);
          store(sum, *low, word);
        }
      }
    }
  }
}

void build_lines(const Pass& pass, EndStates columns, Line* lines) {
  for (std::size_t selection = 0; selection < pass.selections; ++selection) {
    Line* own = lines + selection * pass.choices();
    if (pass.group == 1) {
      build_single_lines(pass, columns, selection, own);
    } else {
      build_group_lines(pass, columns, selection * pass.group, own, own + pass.lines());
    }
  }
}

/// As much of a line as is summed at once. Two vectors share one look-up of the selection.
constexpr std::size_t kSliceVectors = HWY_MIN(2, kLineWords / kLanes);
struct Slice {
  HWY_INLINE Slice() {}  // An implicit one would be compiled without the vector target.
  Vector parts[kSliceVectors];
};

HWY_INLINE Slice load_slice(const std::uint16_t* words) {
  Slice slice;
  for (std::size_t v = 0; v < kSliceVectors; ++v) {
    slice.parts[v] = hn::Load(Words(), words + v * kLanes);
  }
  return slice;
}

HWY_INLINE void store_slice(const Slice& slice, Line& line, std::size_t word) {
  for (std::size_t v = 0; v < kSliceVectors; ++v) store(slice.parts[v], line, word + v * kLanes);
}

HWY_INLINE Slice full_add(Slice& sum, const Slice& first, const Slice& second) {
  Slice carry;
  for (std::size_t v = 0; v < kSliceVectors; ++v) {
    carry.parts[v] = full_add(sum.parts[v], first.parts[v], second.parts[v]);
  }
  return carry;
}

/// Without an instruction that selects bits, a full adder takes five, and the one below less.
constexpr bool kHasOnlyBinaryLogic = HWY_ARCH_X86 && HWY_TARGET >= HWY_AVX2;

/// Two bits in each position: the first, and whether they differ.
struct Couple {
  Slice first;
  Slice differ;
};

/// Adds 2^(Depth + 1) selected lines to the lowest Depth planes, by the double full adder of
/// Demenkov, Kojevnikov, Kulikov and Yaroslavtsev (2010).
template <std::size_t Depth>
HWY_INLINE Couple add_couples(Slice* planes, const std::uint16_t* words,
                              const std::uint16_t* selections) {
  if constexpr (Depth == 0) {
    Couple couple{load_slice(words + selections[0] * kWordsPerUnit),
                  load_slice(words + selections[kRowsInterleaved] * kWordsPerUnit)};
    for (std::size_t v = 0; v < kSliceVectors; ++v)
      couple.differ.parts[v] = hn::Xor(couple.differ.parts[v], couple.first.parts[v]);
    return couple;
  } else {
    Couple carries = add_couples<Depth - 1>(planes, words, selections);
    Vector(&sums)[kSliceVectors] = planes[Depth - 1].parts;
    for (std::size_t v = 0; v < kSliceVectors; ++v) {
      const Vector unlike_sum =
          hn::Or(carries.differ.parts[v], hn::Xor(carries.first.parts[v], sums[v]));
      sums[v] = hn::Xor(sums[v], carries.differ.parts[v]);
      carries.first.parts[v] = hn::Xor(unlike_sum, sums[v]);
      carries.differ.parts[v] = unlike_sum;
    }
    const Couple later =
        add_couples<Depth - 1>(planes, words, selections + (kRowsInterleaved << Depth));
    for (std::size_t v = 0; v < kSliceVectors; ++v) {
      const Vector unlike_sum =
          hn::AndNot(later.differ.parts[v], hn::Xor(later.first.parts[v], sums[v]));
      sums[v] = hn::Xor(sums[v], later.differ.parts[v]);
      carries.differ.parts[v] = hn::Xor(carries.differ.parts[v], unlike_sum);
    }
    return carries;
  }
}

/// Adds 2^Depth selected lines to the lowest Depth planes, and returns what they carry out.
template <std::size_t Depth>
HWY_INLINE Slice add_tree(Slice* planes, const std::uint16_t* words,
                          const std::uint16_t* selections) {
  if constexpr (Depth == 0) {
    return load_slice(words + *selections * kWordsPerUnit);
  } else if constexpr (kHasOnlyBinaryLogic) {
    Couple last = add_couples<Depth - 1>(planes, words, selections);
    for (std::size_t v = 0; v < kSliceVectors; ++v) {
      Vector& sum = planes[Depth - 1].parts[v];
      const Vector differ = last.differ.parts[v];
      last.first.parts[v] = hn::Or(hn::And(differ, sum), hn::AndNot(differ, last.first.parts[v]));
      sum = hn::Xor(sum, differ);
    }
    return last.first;
  } else {
    const Slice first = add_tree<Depth - 1>(planes, words, selections);
    const Slice second =
        add_tree<Depth - 1>(planes, words, selections + (kRowsInterleaved << (Depth - 1)));
    return full_add(planes[Depth - 1], first, second);
  }
}

/// Adds `pending` carries to the lowest of the planes. There must be room for one more.
HWY_INLINE void add_carries(Slice* carries, std::size_t pending, std::span<Line> planes,
                            std::size_t word) {
  std::size_t p = 0;
  for (; pending > 1; ++p) {
    for (Vector& part : carries[pending].parts) part = hn::Zero(Words());
    pending = (pending + 1) / 2;
    Slice sum = load_slice(&planes[p].words[word]);
    for (std::size_t i = 0; i < pending; ++i) {
      carries[i] = full_add(sum, carries[2 * i], carries[2 * i + 1]);
    }
    store_slice(sum, planes[p], word);
  }
  for (Slice carry = carries[0]; p < planes.size(); ++p) {
    for (std::size_t v = 0; v < kSliceVectors; ++v) {
      const Vector plane = load(planes[p], word + v * kLanes);
      store(hn::Xor(plane, carry.parts[v]), planes[p], word + v * kLanes);
      carry.parts[v] = hn::And(plane, carry.parts[v]);
    }
  }
}

template <std::size_t Count>
HWY_INLINE void add_row_slice(const Line* lines, const std::uint16_t* selections,
                              std::span<Line> planes, std::size_t word, const Counters& following) {
  constexpr std::size_t kDepth = 4;  // Planes that stay in registers.
  Slice lowest[kDepth];
  for (std::size_t p = 0; p < kDepth; ++p) lowest[p] = load_slice(&planes[p].words[word]);
  Slice carries[(Count >> kDepth) + 1];
  std::size_t pending = 0;
  constexpr std::size_t kFetchedPerTree = (16 << kDepth) / Count;
  do {
    // The next row's planes come from memory. Fetching them in one burst would stall the adders.
    for (std::size_t p = 0; p < kFetchedPerTree; ++p) {
      __builtin_prefetch(&following.lines[pending * kFetchedPerTree + p], 1);
    }
    carries[pending] = add_tree<kDepth>(lowest, &lines->words[word],
                                        selections + (pending << kDepth) * kRowsInterleaved);
  } while (++pending < Count >> kDepth);
  for (std::size_t p = 0; p < kDepth; ++p) store_slice(lowest[p], planes[p], word);
  add_carries(carries, Count >> kDepth, planes.subspan(kDepth), word);
}

template <std::size_t Count>
void add_so_many_lines(const Pass& pass, const Line* lines, const std::uint16_t* selections,
                       std::size_t highest, std::span<Counters> rows) {
  const auto planes = static_cast<std::size_t>(std::bit_width(highest | (2 * pass.selections)));
  for (std::size_t weight = 0; weight < (pass.group == 1 ? 1 : 2); ++weight) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t within = row % kRowsInterleaved;
      const std::uint16_t* own = selections + (row - within) * Count + within;
      const std::span<Line> counters(rows[row].lines.data() + weight, planes - weight);
      for (std::size_t word = 0; word < kLineWords; word += kSliceVectors * kLanes) {
        add_row_slice<Count>(lines + weight * pass.lines(), own, counters, word,
                             rows[std::min(row + 1, rows.size() - 1)]);
      }
    }
  }
}

void add_lines(const Pass& pass, const Line* lines, const std::uint16_t* selections,
               std::size_t highest, std::span<Counters> rows) {
  static constexpr std::array kByDoublings{add_so_many_lines<16>, add_so_many_lines<32>,
                                           add_so_many_lines<64>, add_so_many_lines<128>,
                                           add_so_many_lines<256>};
  kByDoublings[std::countr_zero(pass.selections / 16)](pass, lines, selections, highest, rows);
}

constexpr std::size_t kDifferenceDepth = 4;
constexpr std::size_t kPairsInTree = 1 << (kDifferenceDepth - 1);

void list_differences(const SortedEnds& sorted, Differences& differences) {
  constexpr std::size_t kBand = 64;
  constexpr std::uint32_t kBothHalves = 0x10001;
  constexpr std::uint32_t kEmpty = kDifferenceLines * kUnitsPerLine;
  constexpr std::size_t kStride = kMaxDifferences + 16;  // Not a multiple of the cache's ways.
  const auto [data, stride, dfas, count, values] = sorted;
  const auto units_a_dfa = static_cast<std::uint32_t>(values * kUnitsPerLine);
  std::vector<std::uint32_t> of_band(kBand * kStride);
  const hn::CappedTag<std::uint8_t, kBand> bytes;
  auto& [pairs, starts] = differences;
  const auto end_row = [&] {
    pairs.resize(hwy::RoundUpTo(pairs.size(), kPairsInTree), kEmpty * kBothHalves);
    starts.push_back(static_cast<std::uint32_t>(pairs.size()));
  };
  pairs.clear();
  starts.assign(1, 0);
  for (std::uint32_t dfa = 0; dfa < dfas; ++dfa)
    pairs.push_back((dfa * values + data[dfa * stride]) * kUnitsPerLine << 16 | kEmpty);
  end_row();

  for (std::size_t before = 0; before + 1 < count; before += kBand) {
    const std::size_t height = std::min(kBand, count - 1 - before);
    std::uint32_t* ends_of_lists[kBand];
    for (std::size_t row = 0; row < kBand; ++row) ends_of_lists[row] = &of_band[row * kStride];
    for (std::uint32_t dfa = 0; dfa < dfas; ++dfa) {
      const std::uint8_t* const ends = data + dfa * stride + before;
      __builtin_prefetch(ends + 8 * stride + kBand);
      std::uint64_t differing = 0;
      for (std::size_t row = 0; row < kBand; row += hn::MaxLanes(bytes)) {
        std::uint64_t bits = 0;
        hn::StoreMaskBits(bytes,
                          hn::Ne(hn::LoadU(bytes, ends + row), hn::LoadU(bytes, ends + row + 1)),
                          reinterpret_cast<std::uint8_t*>(&bits));
        differing |= bits << row;
      }
      const std::uint32_t first_lines = dfa * units_a_dfa * kBothHalves;
      for (; differing != 0; differing &= differing - 1) {
        const int row = std::countr_zero(differing);
        const std::uint32_t both = ends[row] | std::uint32_t{ends[row + 1]} << 16;
        *ends_of_lists[row]++ = first_lines + both * static_cast<std::uint32_t>(kUnitsPerLine);
      }
    }
    for (std::size_t row = 0; row < height; ++row) {
      pairs.insert(pairs.end(), &of_band[row * kStride], ends_of_lists[row]);
      end_row();
    }
  }
}

/// As add_tree, but every second line counts as its complement. A full adder with one input
/// inverted costs no more if it may leave its plane inverted; the next, with `Inverted`, restores
/// the plane and gives its carry inverted, which is what the level above takes.
template <std::size_t Depth, bool Inverted>
HWY_INLINE Slice add_pairs(Slice* planes, const std::uint16_t* words, const std::uint32_t* pairs) {
  if constexpr (Depth == 0) {
    return load_slice(words + (Inverted ? *pairs & 0xFFFF : *pairs >> 16) * kWordsPerUnit);
  } else {
    const Slice plain = add_pairs<Depth - 1, false>(planes, words, pairs);
    const Slice inverted = add_pairs<Depth - 1, true>(planes, words, pairs + (1 << Depth) / 4);
    Slice carry;
    for (std::size_t v = 0; v < kSliceVectors; ++v) {
      Vector& sum = planes[Depth - 1].parts[v];
      const Vector agree = hn::Xor(plain.parts[v], inverted.parts[v]);
      const Vector own = (Inverted ? inverted : plain).parts[v];
      // The two lines of a pair have no bit in common.
      carry.parts[v] = hn::Or(Depth == 1 ? own : hn::And(agree, own), hn::AndNot(agree, sum));
      sum = hn::Xor(sum, agree);
    }
    return carry;
  }
}

void add_differences(const Line* lines, const Differences& differences, std::span<Counters> rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::uint32_t* const pairs = differences.pairs.data() + differences.starts[row];
    const std::size_t trees =
        (differences.starts[row + 1] - differences.starts[row]) / kPairsInTree;
    const std::span<Line> planes = rows[row].lines;
    const Counters& following = rows[std::min(row + 1, rows.size() - 1)];
    for (std::size_t word = 0; word < kLineWords && trees > 0; word += kSliceVectors * kLanes) {
      Slice lowest[kDifferenceDepth];
      for (std::size_t p = 0; p < kDifferenceDepth; ++p)
        lowest[p] = load_slice(&planes[p].words[word]);
      Slice carries[kMaxDifferences / kPairsInTree + 1];
      for (std::size_t tree = 0; tree < trees; ++tree) {
        __builtin_prefetch(&following.lines[tree % 8 * 2], 1);
        __builtin_prefetch(&following.lines[tree % 8 * 2 + 1], 1);
        carries[tree] = add_pairs<kDifferenceDepth, false>(lowest, &lines->words[word],
                                                           pairs + tree * kPairsInTree);
        for (Vector& part : lowest[kDifferenceDepth - 1].parts) part = hn::Not(part);
      }
      for (std::size_t p = 0; p < kDifferenceDepth; ++p) store_slice(lowest[p], planes[p], word);
      add_carries(carries, trees, planes.subspan(kDifferenceDepth), word);
    }
  }
}

/// The end states of a few vectors of columns under some DFAs. A `Lane` holds any end state, a
/// value that is none, and a count of kDfas.
template <typename Lane>
struct PackedColumns {
  using Tag = hn::CappedTag<Lane, 32>;
  static constexpr std::size_t kVectors = 4;
  static constexpr std::size_t kStep = hn::MaxLanes(Tag());
  static constexpr std::size_t kColumns = kVectors * kStep;
  static constexpr std::size_t kDfas = 128;

  HWY_INLINE PackedColumns(const Pass& pass, EndStates columns, std::size_t first)
      : first_dfa(first), dfas(std::min(kDfas, pass.dfas - first)) {
    const Lane zero_becomes = pass.zero_never_matches ? std::numeric_limits<Lane>::max() : 0;
    for (std::size_t dfa = 0; dfa < dfas; ++dfa) {
      const std::uint16_t* wide = columns.under(first_dfa + dfa);
      for (std::size_t column = 0; column < kColumns; ++column) {
        const auto end = static_cast<Lane>(wide[column]);
        ends[dfa][column] = end == 0 ? zero_becomes : end;
      }
    }
  }

  HWY_INLINE void add_matches(EndStates row, std::uint16_t* numbers) const {
    hn::Vec<Tag> counts[kVectors];
    for (auto& count : counts) count = hn::Zero(Tag());
#pragma GCC unroll 8
    for (std::size_t dfa = 0; dfa < dfas; ++dfa) {
      const auto own = hn::Set(Tag(), static_cast<Lane>(*row.under(first_dfa + dfa)));
      for (std::size_t v = 0; v < kVectors; ++v) {
        const auto equal = hn::Eq(own, hn::Load(Tag(), &ends[dfa][v * kStep]));
        counts[v] = hn::Sub(counts[v], hn::VecFromMask(Tag(), equal));
      }
    }
    alignas(64) Lane sums[kColumns];
    for (std::size_t v = 0; v < kVectors; ++v) hn::Store(counts[v], Tag(), sums + v * kStep);
    for (std::size_t column = 0; column < kColumns; ++column) numbers[column] += sums[column];
  }

  std::size_t first_dfa;
  std::size_t dfas;
  alignas(64) Lane ends[kDfas][kColumns];
};

template <typename Lane>
void compare_in_lanes(const Pass& pass, EndStates rows, EndStates columns, std::size_t column_count,
                      std::span<Counters> counters) {
  using Packed = PackedColumns<Lane>;
  for (std::size_t first = 0; first < column_count; first += Packed::kColumns) {
    for (std::size_t dfa = 0; dfa < pass.dfas; dfa += Packed::kDfas) {
      const Packed packed(pass, columns.from(first), dfa);
      for (std::size_t row = 0; row < counters.size(); ++row)
        packed.add_matches(rows.from(row), counters[row].numbers() + first);
    }
  }
}

void add_comparisons(const Pass& pass, EndStates rows, EndStates columns, std::size_t column_count,
                     std::span<Counters> counters) {
  const auto compare = pass.values <= kMaxByteValues ? compare_in_lanes<std::uint8_t>
                                                     : compare_in_lanes<std::uint16_t>;
  compare(pass, rows, columns, column_count, counters);
}

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {

HWY_EXPORT(select_lines);
HWY_EXPORT(build_lines);
HWY_EXPORT(add_lines);
HWY_EXPORT(list_differences);
HWY_EXPORT(add_differences);
HWY_EXPORT(planes_to_numbers);
HWY_EXPORT(add_comparisons);

void select_lines(const Pass& pass, EndStates rows, std::size_t count, std::uint16_t* selections) {
  HWY_DYNAMIC_DISPATCH(select_lines)(pass, rows, count, selections);
}

void build_lines(const Pass& pass, EndStates columns, Line* lines) {
  HWY_DYNAMIC_DISPATCH(build_lines)(pass, columns, lines);
}

void add_lines(const Pass& pass, const Line* lines, const std::uint16_t* selections,
               std::size_t highest, std::span<Counters> rows) {
  HWY_DYNAMIC_DISPATCH(add_lines)(pass, lines, selections, highest, rows);
}

void list_differences(const SortedEnds& sorted, Differences& differences) {
  HWY_DYNAMIC_DISPATCH(list_differences)(sorted, differences);
}

void add_differences(const Line* lines, const Differences& differences, std::span<Counters> rows) {
  HWY_DYNAMIC_DISPATCH(add_differences)(lines, differences, rows);
}

void planes_to_numbers(Counters& counters) { HWY_DYNAMIC_DISPATCH(planes_to_numbers)(counters); }

void add_comparisons(const Pass& pass, EndStates rows, EndStates columns, std::size_t column_count,
                     std::span<Counters> counters) {
  HWY_DYNAMIC_DISPATCH(add_comparisons)(pass, rows, columns, column_count, counters);
}

}  // namespace nerode::simd
#endif
