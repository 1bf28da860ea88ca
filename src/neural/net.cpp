#include "nerode/neural/net.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/parallel_for.hpp"
#include "core/rounding.hpp"
#include "neural/packs.hpp"

namespace nerode {
namespace {

/// A pack that holds one net.
struct LonePack {
  explicit LonePack(const Net& net) : layout(layout_of(net)), weights(layout.size() * lanes) {
    pack_net(net, weights.data(), lanes);
  }

  simd::NetLayout layout;
  std::size_t lanes = simd::net_lanes();
  std::size_t state_size = layout.quads * lanes;
  AlignedFloats weights;
};

/// Runs a net on many strings at once, a symbol of each in turn, to hide the latency of a step.
/// Each thread has its own, on cache lines of its own.
class alignas(128) Reader {
 public:
  static constexpr std::size_t kStrings = 64;

  Reader(const Net& net, const Alphabet& alphabet)
      : pack_(net),
        places_(alphabet.places_in(net.alphabet)),
        states_(2 * kStrings * pack_.state_size),
        outputs_(pack_.lanes) {}

  /// The outputs for up to kStrings strings, from `first` on.
  void read(const Strings& strings, std::size_t first, std::span<float> outputs) {
    reading_.clear();
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
      reading_.push_back({strings[first + slot], slot, pack_.weights.data()});
    }
    for (std::size_t place = 0; !reading_.empty(); ++place) {
      steps_.clear();
      for (const Reading& reading : reading_) {
        if (place == reading.word.size()) {
          outputs[reading.slot] = output_at(reading.state);
        } else if (const Symbol symbol = places_[reading.word[place]]; symbol != kNoSymbol) {
          float* next = states_.data() + (2 * reading.slot + place % 2) * pack_.state_size;
          steps_.push_back({reading.state, next, symbol});
          reading_[steps_.size() - 1] = {reading.word, reading.slot, next};
        }
      }
      reading_.resize(steps_.size());
      simd::run_steps(pack_.layout, pack_.weights.data(), steps_);
    }
  }

 private:
  struct Reading {
    Word word;
    std::size_t slot = 0;
    const float* state = nullptr;
  };

  float output_at(const float* state) {
    simd::net_outputs(pack_.layout, pack_.weights.data(), state, outputs_.data());
    return outputs_[0];
  }

  LonePack pack_;
  std::vector<Symbol> places_;
  AlignedFloats states_;
  std::vector<float> outputs_;
  std::vector<Reading> reading_;
  std::vector<simd::NetStep> steps_;
};

std::size_t recurrent_weights(NetOrder order, std::size_t symbols, std::size_t hidden) {
  return (order == NetOrder::second ? symbols : 1) * hidden * hidden;
}

void check_net_size(NetOrder order, std::size_t symbols, std::size_t hidden) {
  if (hidden == 0 || hidden > kMaxHiddenUnits) {
    throw InputError(
        fmt::format("a net has 1 to {} hidden units, not {}", kMaxHiddenUnits, hidden));
  }
  if (recurrent_weights(order, symbols, hidden) + symbols * hidden > kMaxNetWeights) {
    throw InputError(
        fmt::format("{} symbols and {} hidden units need over {} weights: lower ‹hidden›", symbols,
                    hidden, kMaxNetWeights));
  }
}

}  // namespace

bool Net::finite() const {
  return std::ranges::all_of(std::array{&input, &recurrent, &output}, [](const auto* weights) {
    return std::ranges::all_of(*weights, [](float weight) { return std::isfinite(weight); });
  });
}

void Net::check() const {
  const bool second = order == NetOrder::second;
  if (!second && order != NetOrder::first) throw InputError("a net is of first or second order");
  check_net_size(order, alphabet.size(), hidden);
  const bool input_fits = input.size() == alphabet.size() * hidden || (second && input.empty());
  if (!input_fits || recurrent.size() != recurrent_weights(order, alphabet.size(), hidden) ||
      output.size() != hidden + 1) {
    throw InputError("the net's weights do not fit its symbols and hidden units");
  }
  if (!finite()) throw InputError("the net has a weight that is not a finite number");
}

std::vector<float> Net::outputs(const Sample& sample, const Context& context) const {
  check();
  std::vector<float> all(sample.size());
  const std::size_t batches = divide_up(sample.size(), Reader::kStrings);
  constexpr std::size_t kBatchesPerThread = 16;
  const std::size_t threads =
      std::clamp<std::size_t>(batches / kBatchesPerThread, 1, std::max(context.threads, 1));
  std::vector<Reader> readers(threads, Reader(*this, sample.alphabet()));
  parallel_for(batches, threads, [&](std::size_t batch, std::size_t thread) {
    context.throw_if_stop_requested();
    const std::size_t first = batch * Reader::kStrings;
    const std::size_t count = std::min(Reader::kStrings, all.size() - first);
    readers[thread].read(sample.strings(), first, std::span(all).subspan(first, count));
  });
  return all;
}

std::vector<Label> Net::classify(const Sample& sample, const Context& context) const {
  std::vector<Label> labels(sample.size());
  std::ranges::transform(outputs(sample, context), labels.begin(),
                         [](float own) { return label_of(own > 0.5F); });
  return labels;
}

Net random_net(const Alphabet& alphabet, NetOrder order, std::size_t hidden, bool bias,
               Random& random) {
  check_net_size(order, alphabet.size(), hidden);
  const auto draw = [&random](std::size_t count) {
    std::vector<float> weights(count);
    for (float& weight : weights) weight = static_cast<float>((random.uniform() - 0.5) / 2);
    return weights;
  };
  return {.alphabet = alphabet,
          .order = order,
          .hidden = hidden,
          .input = draw(order == NetOrder::first || bias ? alphabet.size() * hidden : 0),
          .recurrent = draw(recurrent_weights(order, alphabet.size(), hidden)),
          .output = draw(hidden + 1)};
}

std::vector<float> hidden_states(const Net& net, std::span<const std::uint32_t> parents,
                                 std::span<const Symbol> symbols, const Context& context) {
  constexpr std::size_t kNodesBetweenPolls = 1 << 17;
  net.check();
  LonePack pack(net);
  AlignedFloats from(pack.state_size);
  AlignedFloats to(pack.state_size);
  std::vector<float> states(parents.size() * net.hidden);
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (node > 0) {
      if (node % kNodesBetweenPolls == 0 && context.should_stop()) throw Interrupted();
      for (std::size_t unit = 0; unit < net.hidden; ++unit) {
        from.data()[unit_place(unit, pack.lanes)] = states[parents[node] * net.hidden + unit];
      }
      const simd::NetStep step{from.data(), to.data(), symbols[node]};
      simd::run_steps(pack.layout, pack.weights.data(), {&step, 1});
    }
    const float* state = node > 0 ? to.data() : pack.weights.data();
    for (std::size_t unit = 0; unit < net.hidden; ++unit) {
      states[node * net.hidden + unit] = state[unit_place(unit, pack.lanes)];
    }
  }
  return states;
}

}  // namespace nerode
