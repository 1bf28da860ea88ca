#include "simd/count_matches.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/count_matches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/adders-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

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

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {

HWY_EXPORT(select_lines);
HWY_EXPORT(build_lines);
HWY_EXPORT(add_lines);
HWY_EXPORT(planes_to_numbers);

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

void planes_to_numbers(Counters& counters) { HWY_DYNAMIC_DISPATCH(planes_to_numbers)(counters); }

}  // namespace nerode::simd
#endif
