#include "nerode/neural/train.hpp"

#include <algorithm>

#include "neural/classroom.hpp"
#include "simd/net_subnormals.hpp"

namespace nerode {
namespace {

// Enough to hide the latency of a step, and few enough to stay in the first-level cache.
constexpr std::size_t kNetsPerClassroom = 16;
constexpr std::size_t kNetsAtOnce = 16;

bool same_shape(const Net& left, const Net& right) {
  return left.hidden == right.hidden && layout_of(left) == layout_of(right);
}

/// Trains nets of one shape, and admits new ones as others finish.
class School {
 public:
  School(std::span<Training> trainings, const TrainingOptions& options)
      : waiting_(trainings), options_(options), layout_(layout_of(trainings[0].net)) {}

  void run(const Context& context) {
    // The clock is read every 100 microseconds or so.
    const std::size_t rounds = 1 + 1024 / layout_.matrix_size();
    while (admit()) {
      const Clock::time_point start = Clock::now();
      const auto nets = static_cast<double>(nets_in_training());
      train_for(rounds);
      const double share = seconds_since(start) / nets;
      const bool stop = context.should_stop();
      for (Classroom& classroom : classrooms_) {
        classroom.charge(share, stop);
      }
      close_empty_classrooms();
      if (stop) break;
    }
    for (Training& training : waiting_) training.cut_short = true;
  }

 private:
  [[nodiscard]] std::size_t nets_in_training() const {
    std::size_t nets = 0;
    for (const Classroom& classroom : classrooms_) nets += classroom.nets();
    return nets;
  }

  /// False if no net is left.
  bool admit() {
    while (!waiting_.empty() && nets_in_training() < kNetsAtOnce) {
      std::size_t count = 1;
      while (count < std::min(waiting_.size(), kNetsPerClassroom) &&
             waiting_[count].sample == waiting_[0].sample &&
             waiting_[count].time_limit == waiting_[0].time_limit) {
        ++count;
      }
      cohorts_.push_back(classrooms_.emplace_back(waiting_.first(count), options_).cohort());
      waiting_ = waiting_.subspan(count);
    }
    return !classrooms_.empty();
  }

  void train_for(std::size_t rounds) {
    [[maybe_unused]] const simd::FlushSubnormals flush;
    while (rounds > 0 && !cohorts_.empty()) {
      rounds = simd::train_cohorts(layout_, cohorts_, static_cast<float>(options_.rate),
                                   static_cast<float>(options_.momentum), rounds);
      for (std::size_t index = 0; index < cohorts_.size(); ++index) {
        if (cohorts_[index].string < cohorts_[index].strings) continue;
        classrooms_[index].end_epoch();
        cohorts_[index] = classrooms_[index].cohort();
      }
      close_empty_classrooms();
    }
  }

  void close_empty_classrooms() {
    for (auto index = std::ssize(classrooms_); index-- > 0;) {
      if (classrooms_[index].nets() > 0) continue;
      classrooms_.erase(classrooms_.begin() + index);
      cohorts_.erase(cohorts_.begin() + index);
    }
  }

  std::span<Training> waiting_;
  TrainingOptions options_;
  simd::NetLayout layout_;
  std::vector<Classroom> classrooms_;
  std::vector<simd::Cohort> cohorts_;  ///< One for each classroom.
};

}  // namespace

void train(std::span<Training> trainings, const TrainingOptions& options, const Context& context) {
  for (const Training& training : trainings) {
    training.net.check();
    if (training.sample->alphabet() != training.net.alphabet) {
      throw InputError("a net must have the alphabet of the sample that it learns from");
    }
  }
  while (!trainings.empty()) {
    std::size_t count = 1;
    while (count < trainings.size() && same_shape(trainings[count].net, trainings[0].net)) ++count;
    School(trainings.first(count), options).run(context);
    trainings = trainings.subspan(count);
  }
}

}  // namespace nerode
