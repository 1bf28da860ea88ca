#include "simd/run_by_shuffle.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/run_by_shuffle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/byte_table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
std::size_t shuffle_capacity() { return 0; }
void run_by_shuffle(std::span<const ByteDfa> /*dfas*/, std::size_t /*states*/,
                    std::size_t /*transitions*/, std::span<const std::uint8_t> /*steps*/,
                    EndStates /*ends*/) {}
void run_by_classes(const ClassedDfa& /*dfa*/, std::span<const std::uint8_t> /*steps*/,
                    std::uint8_t* /*ends*/) {}
#else
using Bytes = WideBytes;
using Vector = hn::Vec<Bytes>;
constexpr std::size_t kLanes = hn::MaxLanes(Bytes());
constexpr std::size_t kVectors = HWY_MIN(4, kShuffleStrings / kLanes);

HWY_INLINE void store_wide(Vector bytes, std::uint16_t* to) {
  const hn::Repartition<std::int16_t, Bytes> words;
  auto* first = reinterpret_cast<std::int16_t*>(to);
  hn::StoreU(hn::PromoteTo(words, hn::LowerHalf(bytes)), words, first);
  hn::StoreU(hn::PromoteTo(words, hn::UpperHalf(hn::Half<Bytes>(), bytes)), words,
             first + kLanes / 2);
}

/// Each gives where the rows of the steps start in a table of transitions.
struct PlainRows {
  HWY_INLINE Vector operator[](Vector step) const { return step; }
};
template <std::size_t Pieces>
struct ClassedRows {
  Table<Pieces> row_of;

  HWY_INLINE Vector operator[](Vector step) const {
    return hn::OrAnd(row_of[step], step,
                     hn::Set(Bytes(), static_cast<std::int8_t>(kShufflePadding)));
  }
};

/// Runs the strings from `first` on, a vector of them in each of `state`.
template <typename Rows, std::size_t Pieces>
HWY_INLINE void walk(const Rows& rows, const Table<Pieces>& next,
                     std::span<const std::uint8_t> steps, std::size_t first,
                     Vector (&state)[kVectors]) {
  const auto* symbols = reinterpret_cast<const std::int8_t*>(steps.data());
  for (Vector& start : state) start = hn::Zero(Bytes());
  for (std::size_t step = first; step < steps.size(); step += kShuffleStrings) {
#pragma GCC unroll 4
    for (std::size_t v = 0; v < kVectors; ++v)
      state[v] = next[hn::Add(state[v], rows[hn::LoadU(Bytes(), symbols + step + v * kLanes)])];
  }
}

template <std::size_t Pieces>
void run_pieces(std::span<const ByteDfa> dfas, std::size_t states,
                std::span<const std::uint8_t> steps, EndStates ends) {
  for (std::size_t dfa = 0; dfa < dfas.size(); ++dfa) {
    const Table<Pieces> next(dfas[dfa].next);
    for (std::size_t first = 0; first < kShuffleStrings; first += kVectors * kLanes) {
      Vector state[kVectors];
      walk(PlainRows(), next, steps, first, state);
#pragma GCC unroll 4
      for (std::size_t v = 0; v < kVectors; ++v) {
        const Vector output = states <= kPiece ? Table<1>(dfas[dfa].output)[state[v]]
                                               : Table<Pieces>(dfas[dfa].output)[state[v]];
        store_wide(output, ends.under(dfa) + first + v * kLanes);
      }
    }
  }
}

template <std::size_t SymbolPieces, std::size_t Pieces>
void run_classed_pieces(const ClassedDfa& dfa, std::span<const std::uint8_t> steps,
                        std::uint8_t* ends) {
  const ClassedRows<SymbolPieces> rows{Table<SymbolPieces>(dfa.row_of_symbol)};
  const Table<Pieces> next(dfa.next);
  for (std::size_t first = 0; first < kShuffleStrings; first += kVectors * kLanes) {
    Vector state[kVectors];
    walk(rows, next, steps, first, state);
    for (std::size_t v = 0; v < kVectors; ++v)
      hn::StoreU(state[v], Bytes(), reinterpret_cast<std::int8_t*>(ends) + first + v * kLanes);
  }
}

template <std::size_t SymbolPieces>
constexpr std::array kClassedByPieces{
    run_classed_pieces<SymbolPieces, 2>, run_classed_pieces<SymbolPieces, 4>,
    run_classed_pieces<SymbolPieces, 6>, run_classed_pieces<SymbolPieces, 8>};

void run_by_classes(const ClassedDfa& dfa, std::span<const std::uint8_t> steps,
                    std::uint8_t* ends) {
  const auto& loops = dfa.symbols <= kPiece       ? kClassedByPieces<1>
                      : dfa.symbols <= 4 * kPiece ? kClassedByPieces<4>
                                                  : kClassedByPieces<8>;
  loops[(dfa.transitions - 1) / (2 * kPiece)](dfa, steps, ends);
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
HWY_EXPORT(run_by_classes);

void run_by_classes(const ClassedDfa& dfa, std::span<const std::uint8_t> steps,
                    std::uint8_t* ends) {
  HWY_DYNAMIC_DISPATCH(run_by_classes)(dfa, steps, ends);
}

std::size_t shuffle_capacity() { return HWY_DYNAMIC_DISPATCH(shuffle_capacity)(); }

void run_by_shuffle(std::span<const ByteDfa> dfas, std::size_t states, std::size_t transitions,
                    std::span<const std::uint8_t> steps, EndStates ends) {
  HWY_DYNAMIC_DISPATCH(run_by_shuffle)(dfas, states, transitions, steps, ends);
}

}  // namespace nerode::simd
#endif
