#include "simd/net_loops.hpp"

// The fallback target must have four lanes. Highway's default for older GCC has one.
#define HWY_BROKEN_EMU128 0

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/net_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/net_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nerode::simd::HWY_NAMESPACE {
namespace {

std::size_t lane_count() { return hn::Lanes(Floats()); }

HWY_INLINE Vector load(const float* vectors, std::size_t index) {
  return hn::LoadU(Floats(), vectors + index * lane_count());
}
HWY_INLINE void store(Vector value, float* vectors, std::size_t index) {
  hn::StoreU(value, Floats(), vectors + index * lane_count());
}
HWY_INLINE void add_to(Vector value, float* vectors, std::size_t index) {
  store(hn::Add(load(vectors, index), value), vectors, index);
}

/// Lane l of each quad takes lane l ^ 1, l ^ 2 or l ^ 3.
HWY_INLINE Vector xor1(Vector v) { return hn::Shuffle2301(v); }
HWY_INLINE Vector xor2(Vector v) { return hn::Shuffle1032(v); }
HWY_INLINE Vector xor3(Vector v) { return hn::Shuffle0123(v); }

/// The passes over one pack. kQuads fixes the quads of hidden units; 0 leaves them to run time.
template <std::size_t kQuads>
class Passes {
 public:
  explicit Passes(const NetLayout& layout)
      : layout_(layout),
        matrix_stride_(layout.matrix(1) - layout.matrix(0)),
        first_input_(layout.input(0)),
        size_(layout.size()),
        trained_end_(layout.trains_input ? size_ : first_input_) {}

  [[nodiscard]] HWY_INLINE std::size_t quads() const {
    return kQuads != 0 ? kQuads : layout_.quads;
  }
  /// In floats, from one pack of a cohort to the next.
  [[nodiscard]] HWY_INLINE std::size_t weights_stride() const { return 2 * size_ * lane_count(); }
  [[nodiscard]] HWY_INLINE std::size_t tape_stride() const { return 2 * quads() * lane_count(); }

  template <bool kKeepSlopes>
  HWY_INLINE void step(const float* weights, Symbol symbol, const float* from, float* to) const {
    std::size_t tile = matrix(symbol);
    for (std::size_t quad = 0; quad < quads(); ++quad) {
      Vector sum = load(weights, input(symbol) + quad);
      for (std::size_t source = 0; source < quads(); ++source, tile += kQuad) {
        const Vector y = load(from, source);
        const Vector near = hn::Add(hn::Mul(load(weights, tile), y), sum);
        const Vector far = hn::Add(hn::Mul(load(weights, tile + 1), xor1(y)),
                                   hn::Mul(load(weights, tile + 2), xor2(y)));
        sum = hn::Add(hn::Add(near, hn::Mul(load(weights, tile + 3), xor3(y))), far);
      }
      store(antisym_log(sum), to, quad);
      if (kKeepSlopes) store(hn::Div(all(1.0F), inverse_slope(sum)), to, quads() + quad);
    }
  }

  HWY_INLINE Vector output(const float* weights, const float* hidden) const {
    Vector sum = hn::Mul(load(weights, quads()), load(hidden, 0));
    for (std::size_t quad = 1; quad < quads(); ++quad) {
      sum = hn::Add(sum, hn::Mul(load(weights, quads() + quad), load(hidden, quad)));
    }
    sum = hn::Add(sum, xor1(sum));
    return sigmoid(hn::Add(hn::Add(sum, xor2(sum)), load(weights, 2 * quads())));
  }

  // Going backwards, each slope on the tape gives way to its unit's delta: minus the rate times the
  // derivative of the loss by the unit's sum. Gradients add straight into the velocities.

  HWY_INLINE void back_from_output(float* weights, float* last, Vector target, Vector rate) const {
    float* velocities = weights + size_ * lane_count();
    const Vector out = output(weights, last);
    const Vector delta =
        hn::Mul(hn::Mul(hn::Sub(target, out), hn::Sub(all(1.0F), out)), hn::Mul(rate, out));
    add_to(delta, velocities, 2 * quads());
    for (std::size_t quad = 0; quad < quads(); ++quad) {
      add_to(hn::Mul(delta, load(last, quad)), velocities, quads() + quad);
      const Vector path = hn::Mul(load(weights, quads() + quad), load(last, quads() + quad));
      store(hn::Mul(delta, path), last, quads() + quad);
    }
  }

  HWY_INLINE void back_step(float* weights, Symbol symbol, float* before,
                            const float* after) const {
    float* velocities = weights + size_ * lane_count();
    for (std::size_t source = 0; source < quads(); ++source) {
      const Vector y = load(before, source);
      Vector error = hn::Zero(Floats());
      for (std::size_t quad = 0; quad < quads(); ++quad) {
        const std::size_t tile = matrix(symbol) + (quad * quads() + source) * kQuad;
        const Vector delta = load(after, quads() + quad);
        const Vector part = hn::Add(hn::Add(hn::Mul(load(weights, tile), delta),
                                            xor1(hn::Mul(load(weights, tile + 1), delta))),
                                    hn::Add(xor2(hn::Mul(load(weights, tile + 2), delta)),
                                            xor3(hn::Mul(load(weights, tile + 3), delta))));
        error = quad == 0 ? part : hn::Add(error, part);
        add_to(hn::Mul(delta, y), velocities, tile);
        add_to(hn::Mul(delta, xor1(y)), velocities, tile + 1);
        add_to(hn::Mul(delta, xor2(y)), velocities, tile + 2);
        add_to(hn::Mul(delta, xor3(y)), velocities, tile + 3);
        if (source == 0) add_to(delta, velocities, input(symbol) + quad);
      }
      store(hn::Mul(error, load(before, quads() + source)), before, quads() + source);
    }
  }

  HWY_INLINE void update(float* weights, Vector momentum) const {
    float* velocities = weights + size_ * lane_count();
    for (std::size_t index = quads(); index < trained_end_; ++index) {
      const Vector velocity = load(velocities, index);
      add_to(velocity, weights, index);
      store(hn::Mul(velocity, momentum), velocities, index);
    }
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t matrix(Symbol symbol) const {
    return 2 * quads() + 1 + symbol * matrix_stride_;
  }
  [[nodiscard]] HWY_INLINE std::size_t input(Symbol symbol) const {
    return first_input_ + symbol * quads();
  }

  NetLayout layout_;
  std::size_t matrix_stride_;
  std::size_t first_input_;
  std::size_t size_;
  std::size_t trained_end_;
};

/// Reads a symbol or learns from the string just read. True at the end of the epoch.
template <std::size_t kQuads>
HWY_INLINE bool take_turn(const Passes<kQuads>& passes, Cohort& cohort, float rate,
                          float momentum) {
  const std::size_t packs = cohort.packs;
  const std::size_t place = cohort.place;
  const std::size_t first = cohort.offsets[cohort.string];
  const Symbol* word = cohort.symbols + first;
  float* const all_weights = cohort.weights;
  const std::size_t row = packs * passes.tape_stride();
  float* tape = cohort.tape + place * row;
  const auto weights = [&](std::size_t pack) {
    return all_weights + pack * passes.weights_stride();
  };
  const auto units = [&](std::size_t pack) { return tape + pack * passes.tape_stride(); };

  if (first + place < cohort.offsets[cohort.string + 1]) {
    const Symbol symbol = word[place];
    for (std::size_t pack = 0; pack < packs; ++pack) {
      passes.template step<true>(weights(pack), symbol, units(pack), units(pack) + row);
    }
    cohort.place = place + 1;
    return false;
  }
  const Vector target = all(cohort.targets[cohort.string]);
  for (std::size_t pack = 0; pack < packs; ++pack) {
    passes.back_from_output(weights(pack), units(pack), target, all(rate));
  }
  for (std::size_t left = place; left > 0; --left) {
    tape -= row;
    const Symbol symbol = word[left - 1];
    for (std::size_t pack = 0; pack < packs; ++pack) {
      passes.back_step(weights(pack), symbol, units(pack), units(pack) + row);
    }
  }
  for (std::size_t pack = 0; pack < packs; ++pack) passes.update(weights(pack), all(momentum));
  cohort.place = 0;
  return ++cohort.string == cohort.strings;
}

template <std::size_t kQuads>
HWY_NOINLINE std::size_t train_with(const NetLayout& layout, std::span<Cohort> cohorts, float rate,
                                    float momentum, std::size_t rounds) {
  const Passes<kQuads> passes(layout);
  bool epoch_ended = false;
  for (; rounds > 0 && !epoch_ended; --rounds) {
    for (Cohort& cohort : cohorts) epoch_ended |= take_turn(passes, cohort, rate, momentum);
  }
  return rounds;
}

std::size_t train_any(const NetLayout& layout, std::span<Cohort> cohorts, float rate,
                      float momentum, std::size_t rounds) {
  if (layout.quads == 1) return train_with<1>(layout, cohorts, rate, momentum, rounds);
  if (layout.quads == 2) return train_with<2>(layout, cohorts, rate, momentum, rounds);
  return train_with<0>(layout, cohorts, rate, momentum, rounds);
}

void run_any(const NetLayout& layout, const float* weights, std::span<const NetStep> steps) {
  const Passes<0> passes(layout);
  for (const NetStep& step : steps) passes.step<false>(weights, step.symbol, step.from, step.to);
}

void outputs_of(const NetLayout& layout, const float* weights, const float* hidden,
                float* outputs) {
  store(Passes<0>(layout).output(weights, hidden), outputs, 0);
}

}  // namespace
}  // namespace nerode::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nerode::simd {
namespace {

HWY_EXPORT(lane_count);
HWY_EXPORT(train_any);
HWY_EXPORT(run_any);
HWY_EXPORT(outputs_of);

}  // namespace

std::size_t net_lanes() { return HWY_DYNAMIC_DISPATCH(lane_count)(); }

std::size_t train_cohorts(const NetLayout& layout, std::span<Cohort> cohorts, float rate,
                          float momentum, std::size_t rounds) {
  return HWY_DYNAMIC_DISPATCH(train_any)(layout, cohorts, rate, momentum, rounds);
}

void run_steps(const NetLayout& layout, const float* weights, std::span<const NetStep> steps) {
  HWY_DYNAMIC_DISPATCH(run_any)(layout, weights, steps);
}

void net_outputs(const NetLayout& layout, const float* weights, const float* hidden,
                 float* outputs) {
  HWY_DYNAMIC_DISPATCH(outputs_of)(layout, weights, hidden, outputs);
}

}  // namespace nerode::simd
#endif
