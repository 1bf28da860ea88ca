#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/rounding.hpp"
#include "nerode/neural/net.hpp"
#include "simd/net_loops.hpp"

namespace nerode {

/// Zeroed floats that begin on a cache line, so that no vector straddles two.
class AlignedFloats {
 public:
  explicit AlignedFloats(std::size_t count = 0) : lines_(divide_up(count, kLine)) {}

  [[nodiscard]] float* data() { return reinterpret_cast<float*>(lines_.data()); }

 private:
  static constexpr std::size_t kLine = 16;
  struct alignas(kLine * sizeof(float)) Line {
    std::array<float, kLine> floats;
  };
  std::vector<Line> lines_;
};

simd::NetLayout layout_of(const Net& net);

/// Where a hidden unit stands among vectors of `lanes` floats, from its net's first lane.
inline std::size_t unit_place(std::size_t unit, std::size_t lanes) {
  return unit / simd::kQuad * lanes + unit % simd::kQuad;
}

/// Copy a net into and out of its quad of a zeroed pack. `quad` points at the net's first lane.
void pack_net(const Net& net, float* quad, std::size_t lanes);
void unpack_net(const float* quad, std::size_t lanes, Net& net);

}  // namespace nerode
