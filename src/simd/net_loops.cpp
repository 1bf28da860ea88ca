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

/// The passes over packs. kQuads fixes the quads of hidden units; 0 leaves them to run time.
/// On a tape, each place in the string has the quads' values and then their inverse slopes.
template <std::size_t kQuads>
class Passes {
 public:
  explicit Passes(const NetLayout& layout)
      : quads_(layout.quads),
        matrix_stride_((layout.matrix(1) - layout.matrix(0)) * lane_count()),
        first_input_(layout.input(0) * lane_count()),
        velocities_(layout.size() * lane_count()),
        trained_end_(layout.trains_input ? layout.size() : layout.input(0)) {}

  [[nodiscard]] HWY_INLINE std::size_t quads() const { return kQuads != 0 ? kQuads : quads_; }
  /// In floats.
  [[nodiscard]] HWY_INLINE std::size_t place_size() const { return 2 * quads() * lane_count(); }

  /// What a quad of units sums up when it reads a symbol.
  HWY_INLINE Vector sum(const float* tiles, const float* inputs, const float* from,
                        std::size_t quad) const {
    Vector total = load(inputs, quad);
    for (std::size_t source = 0; source < quads(); ++source) {
      const std::size_t tile = (quad * quads() + source) * kQuad;
      const Vector y = load(from, source);
      const Vector straight = hn::Mul(load(tiles, tile), y);
      const Vector near = xor1(hn::Mul(load(tiles, tile + 1), y));
      const Vector far =
          hn::Add(xor2(hn::Mul(load(tiles, tile + 2), y)), xor3(hn::Mul(load(tiles, tile + 3), y)));
      // The inputs are ready early, and a running total late.
      total = source == 0 ? hn::Add(hn::Add(hn::Add(straight, total), near), far)
                          : hn::Add(total, hn::Add(hn::Add(straight, near), far));
    }
    return total;
  }

  /// Takes steps that do not depend on each other, stage by stage. One after the other, their long
  /// chains of operations would fill the processor's scheduler and leave its pipes idle.
  template <std::size_t kSteps>
  HWY_INLINE void forward(const TapeStep* steps) const {
    for (std::size_t quad = 0; quad < quads(); ++quad) {
      Vector sums[kSteps];
      for (std::size_t k = 0; k < kSteps; ++k) {
        const Symbol symbol = *steps[k].symbol;
        float* before = steps[k].before;
        sums[k] =
            sum(steps[k].weights + matrix(symbol), steps[k].weights + input(symbol), before, quad);
        store(inverse_slope(sums[k]), before + place_size(), quads() + quad);
      }
      Vector values[kSteps];
      antisym_logs<kSteps>(sums, values);
      for (std::size_t k = 0; k < kSteps; ++k) {
        store(values[k], steps[k].before + place_size(), quad);
      }
    }
  }

  HWY_INLINE Vector output(const float* weights, const float* hidden) const {
    Vector total = hn::Mul(load(weights, quads()), load(hidden, 0));
    for (std::size_t quad = 1; quad < quads(); ++quad) {
      total = hn::Add(total, hn::Mul(load(weights, quads() + quad), load(hidden, quad)));
    }
    total = hn::Add(total, xor1(total));
    return sigmoid(hn::Add(hn::Add(total, xor2(total)), load(weights, 2 * quads())));
  }

  // Going backwards, each inverse slope on the tape gives way to its unit's delta: minus the rate
  // times the derivative of the loss by the unit's sum. Gradients add straight into the velocities.

  HWY_INLINE void back_from_output(float* weights, float* last, Vector target, Vector rate) const {
    float* velocities = weights + velocities_;
    const Vector out = output(weights, last);
    const Vector delta =
        hn::Mul(hn::Mul(hn::Sub(target, out), hn::Sub(all(1.0F), out)), hn::Mul(rate, out));
    add_to(delta, velocities, 2 * quads());
    for (std::size_t quad = 0; quad < quads(); ++quad) {
      add_to(hn::Mul(delta, load(last, quad)), velocities, quads() + quad);
      const Vector path = hn::Div(load(weights, quads() + quad), load(last, quads() + quad));
      store(hn::Mul(delta, path), last, quads() + quad);
    }
  }

  HWY_INLINE void backward(const TapeStep& step) const {
    const Symbol symbol = *step.symbol;
    float* tiles = step.weights + matrix(symbol);
    float* inputs = step.weights + input(symbol);
    float* before = step.before;
    float* tile_velocities = tiles + velocities_;
    Vector errors[kQuads != 0 ? kQuads : kMaxQuads];
    for (std::size_t quad = 0; quad < quads(); ++quad) {
      const Vector delta = load(before + place_size(), quads() + quad);
      const Vector deltas[kQuad] = {delta, xor1(delta), xor2(delta), xor3(delta)};
      for (std::size_t source = 0; source < quads(); ++source) {
        const std::size_t tile = (quad * quads() + source) * kQuad;
        Vector terms[kQuad];
        for (std::size_t r = 0; r < kQuad; ++r) {
          terms[r] = hn::Mul(load(tiles, tile + r), deltas[r]);
        }
        const Vector part = hn::Add(hn::Add(terms[0], terms[1]), hn::Add(terms[2], terms[3]));
        errors[source] = quad == 0 ? part : hn::Add(errors[source], part);
        const Vector y = load(before, source);
        if (quad + 1 == quads()) {
          const Vector slope = hn::Div(all(1.0F), load(before, quads() + source));
          store(hn::Mul(errors[source], slope), before, quads() + source);
        }
        for (std::size_t r = 0; r < kQuad; ++r) {
          add_to(hn::Mul(deltas[r], y), tile_velocities, tile + r);
        }
      }
      add_to(delta, inputs + velocities_, quad);
    }
  }

  HWY_INLINE void update(float* weights, Vector momentum) const {
    float* velocities = weights + velocities_;
    for (std::size_t index = quads(); index < trained_end_; ++index) {
      const Vector velocity = load(velocities, index);
      add_to(velocity, weights, index);
      store(hn::Mul(velocity, momentum), velocities, index);
    }
  }

  [[nodiscard]] HWY_INLINE std::size_t matrix(Symbol symbol) const {
    return (2 * quads() + 1) * lane_count() + symbol * matrix_stride_;
  }
  [[nodiscard]] HWY_INLINE std::size_t input(Symbol symbol) const {
    return first_input_ + symbol * quads() * lane_count();
  }

 private:
  std::size_t quads_;
  std::size_t matrix_stride_;  ///< This and the next two are in floats.
  std::size_t first_input_;
  std::size_t velocities_;
  std::size_t trained_end_;
};

/// Takes kSteps steps off the queue, and queues the next of each string that goes on.
template <std::size_t kSteps, std::size_t kQuads>
HWY_INLINE void take_steps(const Passes<kQuads>& passes, TapeStep*& next, TapeStep*& end) {
  passes.template forward<kSteps>(next);
  for (std::size_t k = 0; k < kSteps; ++k, ++next) {
    const TapeStep step = *next;
    *end = {step.weights, step.symbol + 1, step.before + passes.place_size()};
    end += step.symbol[1] != kNoSymbol ? 1 : 0;
  }
}

/// In each round every pack learns from one string. The queue orders their steps by place in the
/// string, with no branch on where a string ends; read backwards, it orders the backward pass.
template <std::size_t kQuads>
HWY_NOINLINE std::size_t train_with(const NetLayout& layout, std::span<Pack> packs, TapeStep* queue,
                                    float rate, float momentum, std::size_t rounds) {
  constexpr std::ptrdiff_t kTogether = 4;
  const Passes<kQuads> passes(layout);
  std::size_t steps = 0;
  for (; rounds > 0; --rounds) {
    TapeStep* end = queue;
    for (const Pack& pack : packs) {
      *end = {pack.weights, pack.example->symbols, pack.tape};
      end += pack.example->length > 0 ? 1 : 0;
    }
    for (TapeStep* next = queue; next != end;) {
      if (end - next >= kTogether) {
        take_steps<kTogether>(passes, next, end);
      } else {
        take_steps<1>(passes, next, end);
      }
    }
    for (Pack& pack : packs) {
      const Example& example = *pack.example++;
      passes.back_from_output(pack.weights, pack.tape + example.length * passes.place_size(),
                              all(example.target), all(rate));
    }
    steps += end - queue + packs.size();
    while (end != queue) passes.backward(*--end);
    for (const Pack& pack : packs) passes.update(pack.weights, all(momentum));
  }
  return steps;
}

std::size_t train_any(const NetLayout& layout, std::span<Pack> packs, TapeStep* queue, float rate,
                      float momentum, std::size_t rounds) {
  const auto train = layout.quads == 1   ? train_with<1>
                     : layout.quads == 2 ? train_with<2>
                                         : train_with<0>;
  return train(layout, packs, queue, rate, momentum, rounds);
}

void run_any(const NetLayout& layout, const float* weights, std::span<const NetStep> steps) {
  const Passes<0> passes(layout);
  for (const NetStep& step : steps) {
    for (std::size_t quad = 0; quad < passes.quads(); ++quad) {
      const Vector sum = passes.sum(weights + passes.matrix(step.symbol),
                                    weights + passes.input(step.symbol), step.from, quad);
      Vector value;
      antisym_logs<1>(&sum, &value);
      store(value, step.to, quad);
    }
  }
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

std::size_t train_packs(const NetLayout& layout, std::span<Pack> packs, TapeStep* queue, float rate,
                        float momentum, std::size_t rounds) {
  return HWY_DYNAMIC_DISPATCH(train_any)(layout, packs, queue, rate, momentum, rounds);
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
