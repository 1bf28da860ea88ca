#include "nerode/neural/train.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "nerode/core/classes.hpp"
#include "neural/net_batch.hpp"
#include "simd/net_subnormals.hpp"

namespace nerode {
namespace {

// Enough to hide the latency of a step, and few enough to stay in the first-level cache.
constexpr std::size_t kNetsPerBatch = 16;
constexpr std::size_t kNetsAtOnce = 32;

constexpr std::size_t kStepsPerWhile = 16384;
constexpr std::chrono::seconds kBetweenNotes{10};

bool same_shape(const Net& left, const Net& right) {
  return left.hidden == right.hidden && layout_of(left) == layout_of(right);
}

/// Trains nets of one shape, and admits new ones as others finish.
class BatchTrainer {
 public:
  BatchTrainer(std::span<Training> trainings, const TrainingOptions& options)
      : waiting_(trainings), options_(options), layout_(layout_of(trainings[0].net)) {}

  void run(const Context& context) {
    Clock::time_point noted = Clock::now();
    while (admit()) {
      const Clock::time_point start = Clock::now();
      const auto nets = static_cast<double>(nets_in_training());
      train_a_while();
      const double share = seconds_since(start) / nets;
      const bool stop = context.should_stop();
      for (NetBatch& batch : batches_) batch.charge(share, stop);
      close_empty_batches();
      if (stop) break;
      if (start - noted < kBetweenNotes || batches_.empty()) continue;
      context.inform(
          fmt::format("epoch {} of at most {}", batches_[0].epochs(), options_.max_epochs));
      noted = start;
    }
    for (Training& training : waiting_) training.cut_short = true;
  }

 private:
  [[nodiscard]] std::size_t nets_in_training() const {
    std::size_t nets = 0;
    for (const NetBatch& batch : batches_) nets += batch.nets();
    return nets;
  }

  /// False if no net is left.
  bool admit() {
    while (!waiting_.empty() && nets_in_training() < kNetsAtOnce) {
      std::size_t count = 1;
      while (count < std::min(waiting_.size(), kNetsPerBatch) &&
             waiting_[count].sample == waiting_[0].sample &&
             waiting_[count].time_limit == waiting_[0].time_limit) {
        ++count;
      }
      batches_.emplace_back(waiting_.first(count), options_);
      waiting_ = waiting_.subspan(count);
    }
    return !batches_.empty();
  }

  /// For a millisecond at most, unless one example takes longer.
  void train_a_while() {
    [[maybe_unused]] const simd::FlushSubnormals flush;
    const std::size_t budget = 1 + kStepsPerWhile * simd::kQuad / layout_.matrix_size();
    for (std::size_t spent = 0; spent < budget && !batches_.empty();) {
      packs_.clear();
      std::size_t examples = budget;
      std::size_t most_steps = 1;
      for (NetBatch& batch : batches_) {
        batch.list_packs(packs_);
        examples = std::min(examples, batch.examples_left());
        most_steps += batch.most_steps();
      }
      examples = std::min(examples, 1 + budget / (most_steps + layout_.symbols * packs_.size()));
      if (queue_.size() < most_steps) queue_.resize(most_steps);
      spent += simd::train_packs(layout_, packs_, queue_.data(), static_cast<float>(options_.rate),
                                 static_cast<float>(options_.momentum), examples);
      for (NetBatch& batch : batches_) batch.advance(examples);
      close_empty_batches();
    }
  }

  void close_empty_batches() {
    std::erase_if(batches_, [](const NetBatch& batch) { return batch.nets() == 0; });
  }

  std::span<Training> waiting_;
  TrainingOptions options_;
  simd::NetLayout layout_;
  std::vector<NetBatch> batches_;
  std::vector<simd::Pack> packs_;
  std::vector<simd::TapeStep> queue_;
};

}  // namespace

void train(std::span<Training> trainings, const TrainingOptions& options, const Context& context) {
  for (const Training& training : trainings) {
    training.net.check();
    require_two_classes(*training.sample, "a net");
    if (training.sample->alphabet() != training.net.alphabet) {
      throw InputError("a net must have the alphabet of the sample that it learns from");
    }
  }
  while (!trainings.empty()) {
    std::size_t count = 1;
    while (count < trainings.size() && same_shape(trainings[count].net, trainings[0].net)) ++count;
    BatchTrainer(trainings.first(count), options).run(context);
    trainings = trainings.subspan(count);
  }
}

}  // namespace nerode
