#include "simd/count_differences.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/count_differences.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/adders-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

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

/// A tree of full adders, in which every second line counts as its complement. One with one input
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

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {

HWY_EXPORT(list_differences);
HWY_EXPORT(add_differences);

void list_differences(const SortedEnds& sorted, Differences& differences) {
  HWY_DYNAMIC_DISPATCH(list_differences)(sorted, differences);
}

void add_differences(const Line* lines, const Differences& differences, std::span<Counters> rows) {
  HWY_DYNAMIC_DISPATCH(add_differences)(lines, differences, rows);
}

}  // namespace nerode::simd
#endif
