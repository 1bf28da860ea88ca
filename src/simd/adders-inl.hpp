// Highway includes this once for each target.
#if defined(NERODE_SIMD_ADDERS) == defined(HWY_TARGET_TOGGLE)
#ifdef NERODE_SIMD_ADDERS
#undef NERODE_SIMD_ADDERS
#else
#define NERODE_SIMD_ADDERS
#endif

#include <hwy/highway.h>

#include "simd/count_matches.hpp"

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

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
