#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/rounding.hpp"
#include "nerode/neural/train.hpp"
#include "neural/packs.hpp"

namespace nerode {

/// The nets of one shape and time limit that learn from one sample in step, and the memory of their
/// packs.
class NetBatch {
 public:
  NetBatch(std::span<Training> trainings, const TrainingOptions& options);

  /// Appends its packs, each at the next example.
  void list_packs(std::vector<simd::Pack>& listed);
  [[nodiscard]] std::size_t examples_left() const { return examples_.size() - next_example_; }
  /// The most steps that its packs take on one example.
  [[nodiscard]] std::size_t most_steps() const { return packs() * longest_; }
  [[nodiscard]] std::size_t epochs() const { return epochs_; }
  [[nodiscard]] std::size_t nets() const { return slots_.size(); }

  /// Notes examples learned. After an epoch, lets go of the nets that are done and closes the gaps.
  void advance(std::size_t examples);
  /// Adds to each net's time. At the time limit, or if told to stop, lets go of all as they are.
  void charge(double seconds, bool stop);

 private:
  struct Slot {
    Training* training = nullptr;
    /// The string that it got wrong last time. Mostly it still does, which saves a pass.
    std::size_t last_miss = 0;
  };

  [[nodiscard]] std::size_t packs() const { return divide_up(nets(), pack_nets_); }
  [[nodiscard]] float* pack_of(std::size_t slot);
  [[nodiscard]] float* tape_of(std::size_t pack);
  [[nodiscard]] float* quad_of(std::size_t slot);
  [[nodiscard]] bool within_tolerance(std::size_t slot, std::size_t string);
  [[nodiscard]] bool has_learned(std::size_t slot);
  void release(std::size_t slot);

  TrainingOptions options_;
  simd::NetLayout layout_;
  std::size_t lanes_ = simd::net_lanes();
  std::size_t pack_nets_ = lanes_ / simd::kQuad;
  std::vector<Symbol> symbols_;
  std::vector<simd::Example> examples_;
  std::size_t next_example_ = 0;
  std::size_t longest_ = 0;
  std::vector<Slot> slots_;
  AlignedFloats weights_;
  AlignedFloats tapes_;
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
