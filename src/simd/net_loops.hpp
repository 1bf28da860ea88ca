#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "nerode/core/strings.hpp"

// A small net is too narrow for a vector and bound by latency. So four hidden units fill 128 bits,
// a quad; the quads of a vector belong to different nets, a pack, which read the same string; and
// packs on different strings go step by step together. Every net sees the same operations in the
// same order, whatever the width of the vector and whoever shares it.

namespace nerode::simd {

inline constexpr std::size_t kQuad = 4;
inline constexpr std::size_t kMaxQuads = 256;

/// The floats in one vector of the current target: kQuad times the nets in a pack.
std::size_t net_lanes();

/// Where a pack keeps its weights, counted in vectors.
///
/// The values of the hidden units before any symbol come first.
/// A 4 x 4 tile of a recurrent matrix is four vectors, of which number r holds in lane l the weight
/// from unit l to unit l ^ r. Products with the tile and with its transpose then need the same
/// three shuffles. Units that pad the last quad have weights and values of zero, which stay zero.
struct NetLayout {
  std::size_t quads = 0;  ///< Of hidden units.
  std::size_t symbols = 0;
  bool matrix_per_symbol = false;
  bool trains_input = false;

  [[nodiscard]] std::size_t output() const { return quads; }
  [[nodiscard]] std::size_t output_bias() const { return 2 * quads; }  ///< In all four lanes.
  [[nodiscard]] std::size_t matrix_size() const { return quads * quads * kQuad; }
  [[nodiscard]] std::size_t matrix(std::size_t symbol) const {
    return output_bias() + 1 + (matrix_per_symbol ? symbol * matrix_size() : 0);
  }
  [[nodiscard]] std::size_t input(std::size_t symbol) const {
    return matrix(0) + (matrix_per_symbol ? symbols : 1) * matrix_size() + symbol * quads;
  }
  [[nodiscard]] std::size_t size() const { return input(symbols); }

  bool operator==(const NetLayout&) const = default;
};

/// A training string.
struct Example {
  const Symbol* symbols = nullptr;  ///< Followed by kNoSymbol.
  std::uint32_t length = 0;
  float target = 0;
};

/// A pack in training.
struct Pack {
  float* weights = nullptr;  ///< As the layout says, and then their velocities likewise.
  /// Two vectors a quad for each place in the longest string, its end included. It begins with the
  /// values of the hidden units before any symbol.
  float* tape = nullptr;
  const Example* example = nullptr;  ///< The next to learn from.
};

/// A pack's step in a string.
struct TapeStep {
  float* weights = nullptr;
  const Symbol* symbol = nullptr;
  float* before = nullptr;  ///< The place on the tape that it starts from.
};

/// Trains each pack on its next `rounds` examples. `queue` is room for one more step than the
/// packs' longest strings have symbols together. Returns the symbols and strings that the packs
/// read.
std::size_t train_packs(const NetLayout& layout, std::span<Pack> packs, TapeStep* queue, float rate,
                        float momentum, std::size_t rounds);

/// One step of a pack. Hidden units are [quad][lane], and `to` may not overlap `from`.
struct NetStep {
  const float* from = nullptr;
  float* to = nullptr;
  Symbol symbol = 0;
};

/// In order. Neighbours that do not depend on each other overlap.
void run_steps(const NetLayout& layout, const float* weights, std::span<const NetStep> steps);

/// The output of each net of the pack, in all four of its lanes.
void net_outputs(const NetLayout& layout, const float* weights, const float* hidden,
                 float* outputs);

}  // namespace nerode::simd
