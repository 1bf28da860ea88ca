#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/neural/net.hpp"

namespace nerode {

/// The defaults are the paper's, but for the cap on epochs.
struct TrainingOptions {
  double rate = 0.025;
  double momentum = 0.5;
  double tolerance = 0.1;
  std::size_t min_epochs = 1000;
  std::size_t max_epochs = 10000;

  /// For guesses at time. On the 15 languages, about four nets in ten run to the cap or near it.
  [[nodiscard]] double expected_epochs() const {
    return 0.6 * static_cast<double>(std::min(min_epochs, max_epochs)) +
           0.4 * static_cast<double>(max_epochs);
  }
};

/// A net, the sample that it learns from, and how its training went.
struct Training {
  const Sample* sample = nullptr;  ///< Over the net's alphabet.
  Net net = {};
  double time_limit = std::numeric_limits<double>::infinity();  ///< On `seconds`.

  std::size_t epochs = 0;
  bool converged = false;
  bool cut_short = false;  ///< By the time limit or the context.
  double seconds = 0;      ///< Its share of the time of the nets that ran with it.
};

/// Trains each net by gradient descent with momentum on (target - output)^2 / 2, with an update
/// after each string, positives and negatives in turn. From `min_epochs` on, a net stops once a
/// pass with frozen weights is within `tolerance` on every string. It is cut short once its share
/// of the time passes its limit, or the context says to stop.
///
/// Unlabelled strings and repeats are skipped; the labels of a repeated string vote.
///
/// Nets train side by side on one thread, and neighbours with the same sample share vectors, so
/// many at once are much faster. A net's bits depend neither on the others nor on the processor.
void train(std::span<Training> trainings, const TrainingOptions& options,
           const Context& context = {});

}  // namespace nerode
