#include "simd/compare_ends.hpp"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/compare_ends.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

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

HWY_EXPORT(add_comparisons);

void add_comparisons(const Pass& pass, EndStates rows, EndStates columns, std::size_t column_count,
                     std::span<Counters> counters) {
  HWY_DYNAMIC_DISPATCH(add_comparisons)(pass, rows, columns, column_count, counters);
}

}  // namespace nerode::simd
#endif
