#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "nerode/neural/train.hpp"
#include "neural/packs.hpp"

namespace nerode {

/// The nets of one shape and time limit that learn from one sample in step, and the memory of their
/// cohort.
class Classroom {
 public:
  Classroom(std::span<Training> trainings, const TrainingOptions& options);

  /// At the start of an epoch.
  [[nodiscard]] simd::Cohort cohort();
  [[nodiscard]] std::size_t nets() const { return pupils_.size(); }

  /// Lets go of the nets that are done, and closes the gaps that they leave.
  void end_epoch();
  /// Adds to each net's time. At the time limit, or if told to stop, lets go of all as they are.
  void charge(double seconds, bool stop);

 private:
  struct Pupil {
    Training* training = nullptr;
    /// The string that it got wrong last time. Mostly it still does, which saves a pass.
    std::size_t stumble = 0;
  };

  [[nodiscard]] std::size_t packs() const { return (nets() + pack_nets_ - 1) / pack_nets_; }
  [[nodiscard]] float* pack_of(std::size_t seat);
  [[nodiscard]] float* quad_of(std::size_t seat);
  [[nodiscard]] bool within_tolerance(std::size_t seat, std::size_t string);
  [[nodiscard]] bool has_learned(std::size_t seat);
  void release(std::size_t seat);

  TrainingOptions options_;
  simd::NetLayout layout_;
  std::size_t lanes_ = simd::net_lanes();
  std::size_t pack_nets_ = lanes_ / simd::kQuad;
  Strings strings_;
  std::vector<float> targets_;
  std::vector<Pupil> pupils_;
  AlignedFloats weights_;
  AlignedFloats tape_;
  std::size_t epochs_ = 0;
  double seconds_ = 0;

  // The last run with frozen weights, which serves every net of its pack.
  const float* frozen_pack_ = nullptr;
  std::size_t frozen_string_ = 0;
  AlignedFloats frozen_states_;
  std::vector<float> frozen_outputs_;
  std::vector<simd::NetStep> frozen_steps_;
};

}  // namespace nerode
