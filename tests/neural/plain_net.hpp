#pragma once

#include <cmath>
#include <vector>

#include "nerode/neural/net.hpp"

namespace nerode::testing {

/// The paper's equations in doubles, with its real-time recurrent learning.
struct PlainNet {
  explicit PlainNet(const Net& net)
      : second_order(net.order == NetOrder::second),
        hidden(net.hidden),
        recurrent_at(net.input.size()),
        output_at(recurrent_at + net.recurrent.size()) {
    for (const auto* part : {&net.input, &net.recurrent, &net.output}) {
      weights.insert(weights.end(), part->begin(), part->end());
    }
  }

  struct Pass {
    std::vector<double> units;
    double output = 0;
    std::vector<double> output_gradient;  ///< By each weight.
  };

  [[nodiscard]] Pass run(Word word) const {
    std::vector<double> units(hidden, 0.1);
    std::vector gradients(hidden, std::vector<double>(weights.size()));
    for (const Symbol symbol : word) {
      const std::vector<double> before = units;
      const auto gradients_before = gradients;
      for (std::size_t unit = 0; unit < hidden; ++unit) {
        std::vector<double> gradient(weights.size());
        double sum = weigh(recurrent_at + ((second_order ? symbol * hidden : 0) + unit) * hidden,
                           before, gradients_before, gradient);
        if (recurrent_at > 0) {
          sum += weights[symbol * hidden + unit];
          gradient[symbol * hidden + unit] += 1;
        }
        units[unit] = std::copysign(std::log1p(2 * std::abs(sum)), sum);
        for (double& entry : gradient) entry *= 2 / (1 + 2 * std::abs(sum));
        gradients[unit] = gradient;
      }
    }
    std::vector<double> gradient(weights.size());
    const double output =
        1 / (1 + std::exp(-weigh(output_at, units, gradients, gradient) - weights.back()));
    gradient.back() = 1;
    for (double& entry : gradient) entry *= output * (1 - output);
    return {units, output, gradient};
  }

  bool second_order;
  std::size_t hidden;
  std::size_t recurrent_at;
  std::size_t output_at;
  std::vector<double> weights;  ///< Input, recurrent and output weights.

 private:
  /// The sum of the units under the weights from `first` on. Adds its gradient to `gradient`.
  double weigh(std::size_t first, const std::vector<double>& units,
               const std::vector<std::vector<double>>& gradients,
               std::vector<double>& gradient) const {
    double sum = 0;
    for (std::size_t unit = 0; unit < hidden; ++unit) {
      sum += weights[first + unit] * units[unit];
      gradient[first + unit] += units[unit];
      for (std::size_t by = 0; by < weights.size(); ++by) {
        gradient[by] += weights[first + unit] * gradients[unit][by];
      }
    }
    return sum;
  }
};

}  // namespace nerode::testing
