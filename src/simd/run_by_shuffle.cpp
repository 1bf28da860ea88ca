#include "simd/run_by_shuffle.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/run_by_shuffle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
std::size_t shuffle_capacity() { return 0; }
void run_by_shuffle(std::span<const ByteDfa> /*dfas*/, std::size_t /*states*/,
                    std::size_t /*transitions*/, std::span<const std::uint8_t> /*steps*/,
                    EndStates /*ends*/) {}
#else
using Bytes = hn::CappedTag<std::int8_t, 64>;
using Vector = hn::Vec<Bytes>;
constexpr std::size_t kLanes = hn::MaxLanes(Bytes());
constexpr std::size_t kVectors = HWY_MIN(4, kShuffleStrings / kLanes);
constexpr std::size_t kPiece = 16;  // A shuffle reaches 16 bytes.

/// A table of up to 128 bytes, as pieces each XORed with the one before. An index goes to every
/// piece up to its own, and is negative for the rest, so the XOR of the results is its entry.
template <std::size_t Pieces>
class Table {
 public:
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

HWY_INLINE void store_wide(Vector bytes, std::uint16_t* to) {
  const hn::Repartition<std::int16_t, Bytes> words;
  auto* first = reinterpret_cast<std::int16_t*>(to);
  hn::StoreU(hn::PromoteTo(words, hn::LowerHalf(bytes)), words, first);
  hn::StoreU(hn::PromoteTo(words, hn::UpperHalf(hn::Half<Bytes>(), bytes)), words,
             first + kLanes / 2);
}

template <std::size_t Pieces>
void run_pieces(std::span<const ByteDfa> dfas, std::size_t states,
                std::span<const std::uint8_t> steps, EndStates ends) {
  const auto* symbols = reinterpret_cast<const std::int8_t*>(steps.data());
  for (std::size_t dfa = 0; dfa < dfas.size(); ++dfa) {
    const Table<Pieces> next(dfas[dfa].next);
    for (std::size_t first = 0; first < kShuffleStrings; first += kVectors * kLanes) {
      Vector state[kVectors];
      for (Vector& start : state) start = hn::Zero(Bytes());
      for (std::size_t step = first; step < steps.size(); step += kShuffleStrings) {
#pragma GCC unroll 4
        for (std::size_t v = 0; v < kVectors; ++v) {
          state[v] = next[hn::Add(state[v], hn::LoadU(Bytes(), symbols + step + v * kLanes))];
        }
      }
#pragma GCC unroll 4
      for (std::size_t v = 0; v < kVectors; ++v) {
        const Vector output = states <= kPiece ? Table<1>(dfas[dfa].output)[state[v]]
                                               : Table<Pieces>(dfas[dfa].output)[state[v]];
        store_wide(output, ends.under(dfa) + first + v * kLanes);
      }
    }
  }
}

std::size_t shuffle_capacity() { return ByteDfa().next.size(); }

void run_by_shuffle(std::span<const ByteDfa> dfas, std::size_t states, std::size_t transitions,
                    std::span<const std::uint8_t> steps, EndStates ends) {
  static constexpr std::array kByPieces{run_pieces<1>, run_pieces<1>, run_pieces<2>,
                                        run_pieces<3>, run_pieces<4>, run_pieces<5>,
                                        run_pieces<6>, run_pieces<7>, run_pieces<8>};
  kByPieces[hwy::DivCeil(transitions, kPiece)](dfas, states, steps, ends);
}
#endif

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {

HWY_EXPORT(shuffle_capacity);
HWY_EXPORT(run_by_shuffle);

std::size_t shuffle_capacity() { return HWY_DYNAMIC_DISPATCH(shuffle_capacity)(); }

void run_by_shuffle(std::span<const ByteDfa> dfas, std::size_t states, std::size_t transitions,
                    std::span<const std::uint8_t> steps, EndStates ends) {
  HWY_DYNAMIC_DISPATCH(run_by_shuffle)(dfas, states, transitions, steps, ends);
}

}  // namespace nerode::simd
#endif
