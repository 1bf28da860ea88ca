#include "simd/draw_targets.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/draw_targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_MAX_BYTES < 32
bool draw_targets(const DfaDraw& /*draw*/, std::uint16_t* /*next*/) { return false; }
#else
/// Each round and digit waits for the last, so several vectors take turns.
constexpr std::size_t kVectors = 2;
using Longs = hn::CappedTag<std::uint64_t, DfaDraw::kFewestSymbols / kVectors>;
using Vector = hn::Vec<Longs>;
constexpr std::size_t kLanes = hn::MaxLanes(Longs());

HWY_INLINE Vector all(std::uint64_t value) { return hn::Set(Longs(), value); }
HWY_INLINE Vector high_half(Vector value) { return hn::ShiftRight<32>(value); }
HWY_INLINE Vector low_halves_product(Vector left, Vector right) {
  const hn::Repartition<std::uint32_t, Longs> halves;
  return hn::MulEven(hn::BitCast(halves, left), hn::BitCast(halves, right));
}

/// Gives the high 64 bits of the product, and leaves the low ones in `value`.
HWY_INLINE Vector multiply(Vector& value, std::uint64_t factor) {
  const Vector mask = all(UINT32_MAX);
  const Vector lowest = low_halves_product(value, all(factor));
  const Vector first =
      hn::Add(low_halves_product(high_half(value), all(factor)), high_half(lowest));
  const Vector second = hn::Add(low_halves_product(value, all(factor >> 32)), hn::And(first, mask));
  const Vector highest = low_halves_product(high_half(value), all(factor >> 32));
  value = hn::OrAnd(hn::ShiftLeft<32>(second), lowest, mask);
  return hn::Add(hn::Add(highest, high_half(first)), high_half(second));
}

/// Philox4x64-10 (Salmon and others, 2011), which Random123 has only for one counter at a time.
HWY_INLINE void philox(std::array<std::uint64_t, 2> key, Vector (&blocks)[kVectors][4]) {
  for (int round = 0; round < 10; ++round) {
#pragma GCC unroll 2
    for (Vector(&words)[4] : blocks) {
      const Vector first =
          hn::Xor(multiply(words[2], 0xCA5A826395121157), hn::Xor(words[1], all(key[0])));
      const Vector third =
          hn::Xor(multiply(words[0], 0xD2E7470EE14C6C93), hn::Xor(words[3], all(key[1])));
      words[1] = words[2];
      words[3] = words[0];
      words[0] = first;
      words[2] = third;
    }
    key = {key[0] + 0x9E3779B97F4A7C15, key[1] + 0xBB67AE8584CAA73B};
  }
}

/// Each lane has the targets of four states, for the row of its symbol.
HWY_INLINE void store_four(const Vector (&targets)[kVectors], std::uint16_t* first,
                           std::size_t stride) {
  alignas(64) std::uint64_t lanes[kVectors * kLanes];
  for (std::size_t v = 0; v < kVectors; ++v) hn::Store(targets[v], Longs(), lanes + v * kLanes);
  for (std::size_t lane = 0; lane < kVectors * kLanes; ++lane)
    std::memcpy(first + lane * stride, &lanes[lane], sizeof lanes[lane]);
}

bool draw_targets(const DfaDraw& draw, std::uint16_t* next) {
  const auto [key, number, states, per_word, symbols] = draw;
  for (std::size_t wanted = 0; wanted < symbols.size(); wanted += kVectors * kLanes) {
    const std::size_t first = std::min(wanted, symbols.size() - kVectors * kLanes);
    std::uint16_t* const rows = next + first * states;
    Vector last_four[kVectors] = {all(0), all(0)};
    for (std::size_t state = 0, block = 0; state < states; ++block) {
      Vector blocks[kVectors][4];
      for (std::size_t v = 0; v < kVectors; ++v) {
        blocks[v][0] = all(number);
        blocks[v][1] = all(states);
        blocks[v][2] = hn::LoadU(Longs(), &symbols[first + v * kLanes]);
        blocks[v][3] = all(block);
      }
      philox(key, blocks);
#pragma GCC unroll 4
      for (std::size_t word = 0; word < 4; ++word) {
        Vector low[kVectors] = {blocks[0][word], blocks[1][word]};
        Vector high[kVectors] = {high_half(low[0]), high_half(low[1])};
        for (const std::size_t end = std::min(states, state + per_word); state < end;) {
          for (std::size_t v = 0; v < kVectors; ++v) {
            low[v] = low_halves_product(low[v], all(states));
            high[v] = hn::Add(low_halves_product(high[v], all(states)), high_half(low[v]));
            last_four[v] =
                hn::Or(hn::ShiftRight<16>(last_four[v]), hn::ShiftLeft<48>(high_half(high[v])));
          }
          if (++state % 4 == 0) store_four(last_four, rows + state - 4, states);
        }
      }
    }
    store_four(last_four, rows + states - 4, states);
  }
  return true;
}
#endif

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {

HWY_EXPORT(draw_targets);

bool draw_targets(const DfaDraw& draw, std::uint16_t* next) {
  return draw.symbol_hashes.size() >= DfaDraw::kFewestSymbols &&
         draw.states >= DfaDraw::kFewestStates && HWY_DYNAMIC_DISPATCH(draw_targets)(draw, next);
}

}  // namespace nerode::simd
#endif
