#include "simd/redirections.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/redirections.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/byte_table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// From each state's value for the rest of a string, those for one symbol more.
template <std::size_t Width>
HWY_INLINE void step_back(StateBytes& values, const StateBytes& column) {
#if HWY_TARGET == HWY_SCALAR
  const StateBytes later = values;
  for (std::size_t state = 0; state < Width; ++state) values[state] = later[column[state]];
#else
  using Bytes = hn::CappedTag<std::int8_t, Width == 16 ? 16 : 32>;
  const Table<Width / kPiece, Bytes> later(values);
  for (std::size_t state = 0; state < Width; state += hn::Lanes(Bytes())) {
    const auto targets =
        hn::LoadU(Bytes(), reinterpret_cast<const std::int8_t*>(column.data()) + state);
    hn::StoreU(later[targets], Bytes(), reinterpret_cast<std::int8_t*>(values.data()) + state);
  }
#endif
}

template <std::size_t Width>
void add_for_width(const Redirections& redirections, Word word, std::int32_t target,
                   std::uint32_t* path) {
  const auto symbols = static_cast<std::uint32_t>(redirections.columns.size());
  std::uint32_t end = 0;
  for (std::size_t place = 0; place < word.size(); ++place) {
    path[place] = end * symbols + word[place];
    end = redirections.columns[word[place]][end];
  }
  const hn::CappedTag<std::int32_t, 16> numbers;
  const hn::Rebind<std::uint8_t, decltype(numbers)> bytes;
  const auto now = hn::Set(numbers, redirections.values[end]);
  const auto miss = hn::Set(numbers, target - redirections.values[end]);
  HWY_ALIGN StateBytes values = redirections.values;
  for (std::size_t place = word.size(); place-- > 0;) {
    std::int32_t* const sums = &redirections.sums[2 * Width * path[place]];
    for (std::size_t state = 0; state < Width; state += hn::Lanes(numbers)) {
      const auto change = hn::Sub(hn::PromoteTo(numbers, hn::LoadU(bytes, &values[state])), now);
      hn::StoreU(hn::Add(hn::LoadU(numbers, sums + state), hn::Mul(miss, change)), numbers,
                 sums + state);
      hn::StoreU(hn::Add(hn::LoadU(numbers, sums + Width + state), hn::Mul(change, change)),
                 numbers, sums + Width + state);
    }
    step_back<Width>(values, redirections.columns[word[place]]);
  }
}

void add_redirections(const Redirections& redirections, Word word, std::int32_t target,
                      std::uint32_t* path) {
  static constexpr std::array kByWidth{add_for_width<16>, add_for_width<32>, add_for_width<64>,
                                       add_for_width<96>, add_for_width<128>};
  kByWidth[redirections.width / 32](redirections, word, target, path);
}

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {

HWY_EXPORT(add_redirections);

void add_redirections(const Redirections& redirections, Word word, std::int32_t target,
                      std::uint32_t* path) {
  HWY_DYNAMIC_DISPATCH(add_redirections)(redirections, word, target, path);
}

}  // namespace nerode::simd
#endif
