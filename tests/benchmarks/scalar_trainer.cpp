// The baseline of the sweep benchmark: the nets of the 1997 grid, trained one at a time in scalar
// doubles with libm. To be fair, it knows the number of hidden units when it is compiled, uses
// back-propagation through time, and tests for convergence with the same shortcut as Nerode.
// It extracts no automata, scores nothing and writes no file.
//
// Usage: scalar_trainer [TRIALS [SAMPLES]]

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "nerode/benchmark/problem.hpp"
#include "nerode/neural/train.hpp"

namespace {

using namespace nerode;

constexpr TrainingOptions kOptions;

struct Example {
  Word word;
  double target = 0;
};

std::vector<Example> in_turns(const Sample& sample) {
  const std::size_t positives = sample.count(Label::positive);  // They come first.
  std::vector<Example> examples;
  for (std::size_t turn = 0; examples.size() < sample.size(); ++turn) {
    if (turn < positives) examples.push_back({sample[turn], 1});
    if (positives + turn < sample.size()) examples.push_back({sample[positives + turn], 0});
  }
  return examples;
}

template <std::size_t kUnits, bool kSecondOrder>
class ScalarNet {
 public:
  ScalarNet(const Sample& sample, Random& random)
      : weights_(kOutputs + (kSecondOrder ? sample.alphabet().size() * kMatrix
                                          : kMatrix + sample.alphabet().size() * kUnits)),
        velocities_(weights_.size()),
        values_(sample.strings().max_length() + 1),
        slopes_(values_.size()) {
    for (double& weight : weights_) weight = (random.uniform() - 0.5) / 2;
    values_[0].fill(0.1);
  }

  /// Returns the epochs.
  std::size_t train(const std::vector<Example>& examples) {
    for (std::size_t epoch = 1;; ++epoch) {
      for (const Example& example : examples) learn(example);
      if (epoch == kOptions.max_epochs) return epoch;
      if (epoch >= kOptions.min_epochs && has_learned(examples)) return epoch;
    }
  }

 private:
  using Units = std::array<double, kUnits>;
  static constexpr std::size_t kOutputs = kUnits + 1;
  static constexpr std::size_t kMatrix = kUnits * kUnits;

  static std::size_t matrix(Symbol symbol) {
    return kOutputs + (kSecondOrder ? symbol * kMatrix : 0);
  }
  static std::size_t input(Symbol symbol) { return kOutputs + kMatrix + symbol * kUnits; }

  double forward(Word word) {
    for (std::size_t place = 0; place < word.size(); ++place) {
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        double sum = kSecondOrder ? 0 : weights_[input(word[place]) + unit];
        for (std::size_t from = 0; from < kUnits; ++from) {
          sum += weights_[matrix(word[place]) + unit * kUnits + from] * values_[place][from];
        }
        const double argument = 1 + 2 * std::abs(sum);
        values_[place + 1][unit] = std::copysign(std::log(argument), sum);
        slopes_[place + 1][unit] = 2 / argument;
      }
    }
    double sum = weights_[kUnits];
    for (std::size_t unit = 0; unit < kUnits; ++unit)
      sum += weights_[unit] * values_[word.size()][unit];
    return 1 / (1 + std::exp(-sum));
  }

  void learn(const Example& example) {
    const Word word = example.word;
    const double output = forward(word);
    const double output_delta = kOptions.rate * (example.target - output) * output * (1 - output);
    velocities_[kUnits] += output_delta;
    Units errors;
    for (std::size_t unit = 0; unit < kUnits; ++unit) {
      velocities_[unit] += output_delta * values_[word.size()][unit];
      errors[unit] = output_delta * weights_[unit];
    }
    for (std::size_t place = word.size(); place-- > 0;) {
      const Units values = values_[place];
      Units earlier{};
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        const double delta = errors[unit] * slopes_[place + 1][unit];
        const std::size_t row = matrix(word[place]) + unit * kUnits;
        if (!kSecondOrder) velocities_[input(word[place]) + unit] += delta;
        for (std::size_t from = 0; from < kUnits; ++from)
          earlier[from] += delta * weights_[row + from];
        for (std::size_t from = 0; from < kUnits; ++from)
          velocities_[row + from] += delta * values[from];
      }
      errors = earlier;
    }
    for (std::size_t index = 0; index < weights_.size(); ++index) {
      weights_[index] += velocities_[index];
      velocities_[index] *= kOptions.momentum;
    }
  }

  bool has_learned(const std::vector<Example>& examples) {
    for (std::size_t right = 0; right < examples.size(); ++right) {
      const Example& example = examples[stumble_];
      if (std::abs(example.target - forward(example.word)) >= kOptions.tolerance) return false;
      stumble_ = (stumble_ + 1) % examples.size();
    }
    return true;
  }

  std::vector<double> weights_;  ///< Output weights and bias, matrices, input weights.
  std::vector<double> velocities_;
  std::vector<Units> values_;
  std::vector<Units> slopes_;
  std::size_t stumble_ = 0;
};

template <bool kSecondOrder>
std::size_t train_one(const Sample& sample, std::size_t hidden, Random& random) {
  return hidden == 3 ? ScalarNet<3, kSecondOrder>(sample, random).train(in_turns(sample))
                     : ScalarNet<4, kSecondOrder>(sample, random).train(in_turns(sample));
}

}  // namespace

int main(int count, char** arguments) try {
  const std::size_t trials = count > 1 ? std::stoul(arguments[1]) : 2;
  const std::size_t samples = count > 2 ? std::stoul(arguments[2]) : 10;
  Random random(kDefaultSeed, "scalar trainer");
  std::size_t nets = 0;
  std::size_t capped = 0;
  std::size_t steps = 0;
  for (const Problem& problem : problems_named("dupont")) {
    for (std::size_t number = 0; number < samples; ++number) {
      const Sample sample = *problem.instance(number).train;
      for (std::size_t trial = 0; trial < trials; ++trial) {
        for (const auto train_net : {train_one<false>, train_one<true>}) {
          const std::size_t epochs = train_net(sample, problem.size.hidden, random);
          ++nets;
          capped += epochs == kOptions.max_epochs ? 1 : 0;
          steps += epochs * sample.strings().symbols().size();
        }
      }
    }
  }
  fmt::print("nets: {}\ncapped: {}\nsteps: {}\n", nets, capped, steps);
} catch (const std::exception& error) {
  fmt::print(stderr, "scalar_trainer: {}\n", error.what());
  return 1;
}
