// The nets' two activation functions, within two parts in ten million. They use only operations
// that IEEE 754 defines exactly, in a fixed order, so every target gives the same bits.

// Highway includes this once for each target.
#if defined(NERODE_SIMD_NET_MATH) == defined(HWY_TARGET_TOGGLE)
#ifdef NERODE_SIMD_NET_MATH
#undef NERODE_SIMD_NET_MATH
#else
#define NERODE_SIMD_NET_MATH
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Integers = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }

/// 1/2 + |x|: the reciprocal of the slope of antisym_log at x.
HWY_INLINE Vector inverse_slope(Vector x) { return hn::Add(hn::Abs(x), all(0.5F)); }

/// sgn(x) ln(1 + 2|x|) of each vector. With h = 1/2 + |x| and p the nearest power of two,
/// ln 2h = ln 2p + 2 artanh s, where s = (h - p) / (h + p) is below 0.172.
template <std::size_t kCount>
HWY_INLINE void antisym_logs(const Vector* xs, Vector* values) {
  constexpr int kRoundUpFromSqrt2 = 0x3F800000 - 0x3F3504F3;
  constexpr int kExponent = 0x7F800000;
  constexpr int kHalf = 0x3F000000;
  const Integers integers;
  Vector p[kCount];
  Vector s[kCount];
  for (std::size_t k = 0; k < kCount; ++k) {
    const Vector h = inverse_slope(xs[k]);
    const auto rounded = hn::Add(hn::BitCast(integers, h), hn::Set(integers, kRoundUpFromSqrt2));
    p[k] = hn::BitCast(Floats(), hn::And(rounded, hn::Set(integers, kExponent)));
    s[k] = hn::Div(hn::Sub(h, p[k]), hn::Add(h, p[k]));
  }
  for (std::size_t k = 0; k < kCount; ++k) {
    const auto doublings = hn::Sub(hn::BitCast(integers, p[k]), hn::Set(integers, kHalf));
    values[k] = hn::Mul(hn::ConvertTo(Floats(), doublings), all(0.69314718F * 0x1p-23F));
  }
  for (std::size_t k = 0; k < kCount; ++k) {
    const Vector s2 = hn::Mul(s[k], s[k]);
    const Vector tail = hn::Add(hn::Mul(s2, all(0.41287472F)), all(0.66653426F));
    const Vector head = hn::Add(hn::Add(s[k], s[k]), values[k]);
    values[k] = hn::CopySignToAbs(hn::Add(head, hn::Mul(hn::Mul(s2, s[k]), tail)), xs[k]);
  }
}

/// 1 / (1 + e^-x). With x = n ln 2 + r, e^-r is nearly (even - odd) / (even + odd), Padé's
/// approximant of degree 3, so that one division serves both.
HWY_INLINE Vector sigmoid(Vector x) {
  constexpr float kRounder = 0x1.8p23F;  // Adding it leaves the nearest integer in the low bits.
  const Integers integers;
  const Vector doublings = hn::Mul(hn::Min(hn::Max(x, all(-40.0F)), all(40.0F)), all(1.44269504F));
  const Vector shifted = hn::Add(doublings, all(kRounder));
  const Vector r = hn::Mul(hn::Sub(doublings, hn::Sub(shifted, all(kRounder))), all(0.69314718F));
  const Vector two_to_minus_n = hn::BitCast(
      Floats(),
      hn::Sub(hn::BitCast(integers, all(1.0F)), hn::ShiftLeft<23>(hn::BitCast(integers, shifted))));
  const Vector r2 = hn::Mul(r, r);
  const Vector even = hn::Add(hn::Mul(r2, all(12.0F)), all(120.0F));
  const Vector odd = hn::Mul(hn::Add(r2, all(60.0F)), r);
  const Vector sum = hn::Add(even, odd);
  return hn::Div(sum, hn::Add(sum, hn::Mul(hn::Sub(even, odd), two_to_minus_n)));
}

}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
