#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/random.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// A first-order net has one recurrent matrix; a second-order net has one for each symbol.
enum class NetOrder { first = 1, second = 2 };

inline constexpr std::size_t kMaxHiddenUnits = 1024;
inline constexpr std::size_t kMaxNetWeights = std::size_t{1} << 26;

/// An augmented single-layer recurrent net (Alquézar, Sanfeliu and Sainz, equations 1-5).
/// The hidden units y start at 0.1. A symbol s takes them to g(input[s] + recurrent[s] y), where
/// g(x) = sgn(x) ln(1 + 2|x|). The net accepts if its output, a sigmoid of y, ends above 1/2.
struct Net {
  Alphabet alphabet = {};
  NetOrder order = NetOrder::first;
  std::size_t hidden = 0;
  std::vector<float> input = {};      ///< [symbol][unit]. Empty in the paper's second-order net.
  std::vector<float> recurrent = {};  ///< [unit][from]; second order: [symbol][unit][from].
  std::vector<float> output = {};     ///< A weight for each unit, then the bias.

  Labelling labelling = {};  ///< The names of its two classes.

  /// False if training has overflowed.
  [[nodiscard]] bool finite() const;
  /// Throws InputError if the parts do not fit each other.
  void check() const;
  /// Matches symbols by their texts. A symbol outside the net's alphabet gives 0, which rejects.
  [[nodiscard]] std::vector<float> outputs(const Sample& sample, const Context& context = {}) const;
  [[nodiscard]] std::vector<Label> classify(const Sample& sample,
                                            const Context& context = {}) const;

  bool operator==(const Net&) const = default;
};

/// Weights uniform on [-0.25, 0.25]. `bias` gives a second-order net input weights too.
/// Throws InputError past kMaxHiddenUnits or kMaxNetWeights.
Net random_net(const Alphabet& alphabet, NetOrder order, std::size_t hidden, bool bias,
               Random& random);

/// The hidden units after each prefix in a tree, as [node][unit]. Node 0 is the empty string, and
/// any other node i extends the earlier node parents[i] by symbols[i]. Throws Interrupted if the
/// context stops a large tree.
std::vector<float> hidden_states(const Net& net, std::span<const std::uint32_t> parents,
                                 std::span<const Symbol> symbols, const Context& context = {});

}  // namespace nerode
