// Highway includes this once for each target.
#if defined(NERODE_SIMD_BYTE_TABLE) == defined(HWY_TARGET_TOGGLE)
#ifdef NERODE_SIMD_BYTE_TABLE
#undef NERODE_SIMD_BYTE_TABLE
#else
#define NERODE_SIMD_BYTE_TABLE
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using WideBytes = hn::CappedTag<std::int8_t, 64>;
constexpr std::size_t kPiece = 16;  // A shuffle reaches 16 bytes.

/// A table of up to 128 bytes, as pieces each XORed with the one before. An index goes to every
/// piece up to its own, and is negative for the rest, so the XOR of the results is its entry.
template <std::size_t Pieces, typename Bytes = WideBytes>
class Table {
 public:
  using Vector = hn::Vec<Bytes>;

  HWY_INLINE explicit Table(const std::array<std::uint8_t, 128>& bytes) {
    Vector previous = hn::Zero(Bytes());
    for (std::size_t piece = 0; piece < Pieces; ++piece) {
      const auto* first = reinterpret_cast<const std::int8_t*>(bytes.data()) + piece * kPiece;
      const Vector own = hn::LoadDup128(Bytes(), first);
      pieces_[piece] = hn::Xor(own, previous);
      previous = own;
    }
  }

  HWY_INLINE Vector operator[](Vector index) const {
    Vector entry = look_up(pieces_[0], index);
    for (std::size_t piece = 1; piece < Pieces; ++piece) {
      index = hn::SaturatedSub(index, hn::Set(Bytes(), kPiece));
      entry = hn::Xor(entry, look_up(pieces_[piece], index));
    }
    return entry;
  }

 private:
  static HWY_INLINE Vector look_up(Vector piece, Vector index) {
#if HWY_TARGET > HWY_SSSE3  // Only x86 ignores an index's bits 4 to 6.
    index = hn::And(index, hn::Set(Bytes(), static_cast<std::int8_t>(0x8F)));
#endif
    return hn::TableLookupBytesOr0(piece, index);
  }

  Vector pieces_[Pieces];
};

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
