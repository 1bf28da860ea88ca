#include "neural/packs.hpp"

#include "core/rounding.hpp"

namespace nerode {
namespace {

using simd::kQuad;

static_assert(kMaxHiddenUnits <= kQuad * simd::kMaxQuads);

constexpr float kStartValue = 0.1F;

/// Calls visit(weight, its place from the net's first lane) for each weight.
template <typename SomeNet, typename Visit>
void for_each_weight(SomeNet& net, std::size_t lanes, Visit visit) {
  const simd::NetLayout layout = layout_of(net);
  const std::size_t hidden = net.hidden;
  for (std::size_t index = 0; index < net.input.size(); ++index) {
    visit(net.input[index],
          layout.input(index / hidden) * lanes + unit_place(index % hidden, lanes));
  }
  for (std::size_t index = 0; index < net.recurrent.size(); ++index) {
    const std::size_t from = index % hidden;
    const std::size_t unit = index / hidden % hidden;
    const std::size_t tile = layout.matrix(index / hidden / hidden) +
                             (unit / kQuad * layout.quads + from / kQuad) * kQuad;
    visit(net.recurrent[index], (tile + (unit ^ from) % kQuad) * lanes + from % kQuad);
  }
  for (std::size_t unit = 0; unit < hidden; ++unit) {
    visit(net.output[unit], layout.output() * lanes + unit_place(unit, lanes));
  }
  for (std::size_t lane = 0; lane < kQuad; ++lane) {
    visit(net.output.back(), layout.output_bias() * lanes + lane);
  }
}

}  // namespace

simd::NetLayout layout_of(const Net& net) {
  return {.quads = divide_up(net.hidden, kQuad),
          .symbols = net.alphabet.size(),
          .matrix_per_symbol = net.order == NetOrder::second,
          .trains_input = !net.input.empty()};
}

void pack_net(const Net& net, float* quad, std::size_t lanes) {
  for (std::size_t unit = 0; unit < net.hidden; ++unit) quad[unit_place(unit, lanes)] = kStartValue;
  for_each_weight(net, lanes, [quad](float weight, std::size_t place) { quad[place] = weight; });
}

void unpack_net(const float* quad, std::size_t lanes, Net& net) {
  for_each_weight(net, lanes, [quad](float& weight, std::size_t place) { weight = quad[place]; });
}

}  // namespace nerode
