#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace nerode::simd {

/// While it lives, this thread rounds subnormal results to zero on x86, where each can cost a
/// hundred cycles. Vanishing gradients and idle velocities make many, all too small to move a
/// weight.
class FlushSubnormals {
 public:
#ifdef __x86_64__
  FlushSubnormals() : saved_(_mm_getcsr()) { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
  ~FlushSubnormals() { _mm_setcsr(saved_); }
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;

 private:
  unsigned saved_;
#endif
};

}  // namespace nerode::simd
