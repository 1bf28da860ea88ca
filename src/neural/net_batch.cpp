#include "neural/net_batch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nerode/core/classes.hpp"

namespace nerode {
namespace {

/// Each labelled string once, under the label of its vote. Positives and negatives take turns, and
/// then comes the rest of the larger class.
std::vector<std::size_t> order_of_training(const Sample& sample) {
  Vote vote = vote_on_labels(sample);
  std::vector<std::size_t> positives;
  std::vector<std::size_t> negatives;
  for (std::size_t index = 0; index < sample.size(); ++index) {
    Label& untaken = vote.winners[vote.distinct.places[index]];
    if (untaken == Label::unknown || untaken != sample.labels()[index]) continue;
    (std::exchange(untaken, Label::unknown) == Label::positive ? positives : negatives)
        .push_back(index);
  }
  std::vector<std::size_t> order;
  for (std::size_t turn = 0; turn < std::max(positives.size(), negatives.size()); ++turn) {
    if (turn < positives.size()) order.push_back(positives[turn]);
    if (turn < negatives.size()) order.push_back(negatives[turn]);
  }
  return order;
}

}  // namespace

NetBatch::NetBatch(std::span<Training> trainings, const TrainingOptions& options)
    : options_(options),
      layout_(layout_of(trainings[0].net)),
      frozen_states_(2 * layout_.quads * lanes_),
      frozen_outputs_(lanes_) {
  const Sample& sample = *trainings[0].sample;
  symbols_.reserve(sample.strings().symbols().size() + sample.size());  // Examples point into it.
  for (const std::size_t index : order_of_training(sample)) {
    const Word word = sample[index];
    examples_.push_back({symbols_.data() + symbols_.size(), static_cast<std::uint32_t>(word.size()),
                         sample.labels()[index] == Label::positive ? 1.0F : 0.0F});
    symbols_.append_range(word);
    symbols_.push_back(kNoSymbol);
    longest_ = std::max(longest_, word.size());
  }
  if (examples_.empty()) throw InputError("a net needs a labelled string to learn from");
  for (Training& training : trainings) slots_.push_back({.training = &training});

  const std::size_t state_size = layout_.quads * lanes_;
  weights_ = AlignedFloats(packs() * 2 * layout_.size() * lanes_);
  tapes_ = AlignedFloats(packs() * (longest_ + 1) * 2 * state_size);
  for (std::size_t slot = 0; slot < nets(); ++slot) {
    pack_net(trainings[slot].net, quad_of(slot), lanes_);
  }
  for (std::size_t pack = 0; pack < packs(); ++pack) {
    std::copy_n(pack_of(pack * pack_nets_), state_size, tape_of(pack));
  }
}

void NetBatch::list_packs(std::vector<simd::Pack>& listed) {
  for (std::size_t pack = 0, slot = 0; slot < nets(); ++pack, slot += pack_nets_) {
    listed.push_back({weights_.data() + pack * 2 * layout_.size() * lanes_, tape_of(pack),
                      &examples_[next_example_]});
  }
}

void NetBatch::advance(std::size_t examples) {
  next_example_ += examples;
  if (examples_left() > 0) return;
  next_example_ = 0;
  if (++epochs_ < std::min(options_.min_epochs, options_.max_epochs)) return;
  frozen_pack_ = nullptr;
  for (std::size_t slot = nets(); slot-- > 0;) {
    slots_[slot].training->converged = has_learned(slot);
    if (slots_[slot].training->converged || epochs_ >= options_.max_epochs) release(slot);
  }
}

void NetBatch::charge(double seconds, bool stop) {
  seconds_ += seconds;
  while (nets() > 0 && (stop || seconds_ >= slots_.back().training->time_limit)) {
    slots_.back().training->cut_short = true;
    release(nets() - 1);
  }
}

float* NetBatch::pack_of(std::size_t slot) {
  return weights_.data() + slot / pack_nets_ * 2 * layout_.size() * lanes_;
}

float* NetBatch::tape_of(std::size_t pack) {
  return tapes_.data() + pack * (longest_ + 1) * 2 * layout_.quads * lanes_;
}

float* NetBatch::quad_of(std::size_t slot) {
  return pack_of(slot) + slot % pack_nets_ * simd::kQuad;
}

bool NetBatch::within_tolerance(std::size_t slot, std::size_t string) {
  const float* pack = pack_of(slot);
  if (pack != frozen_pack_ || string != frozen_string_) {
    const float* state = pack;
    frozen_steps_.clear();
    for (const Symbol symbol : Word(examples_[string].symbols, examples_[string].length)) {
      float* next = frozen_states_.data() + frozen_steps_.size() % 2 * layout_.quads * lanes_;
      frozen_steps_.push_back({state, next, symbol});
      state = next;
    }
    simd::run_steps(layout_, pack, frozen_steps_);
    simd::net_outputs(layout_, pack, state, frozen_outputs_.data());
    frozen_pack_ = pack;
    frozen_string_ = string;
  }
  const float output = frozen_outputs_[slot % pack_nets_ * simd::kQuad];
  return std::abs(examples_[string].target - output) < options_.tolerance;
}

bool NetBatch::has_learned(std::size_t slot) {
  std::size_t& string = slots_[slot].last_miss;
  for (std::size_t right = 0; right < examples_.size(); ++right) {
    if (!within_tolerance(slot, string)) return false;
    if (++string == examples_.size()) string = 0;
  }
  return true;
}

void NetBatch::release(std::size_t slot) {
  Training& training = *slots_[slot].training;
  unpack_net(quad_of(slot), lanes_, training.net);
  training.epochs = epochs_;
  training.seconds = seconds_;

  const float* last = quad_of(nets() - 1);
  float* gap = quad_of(slot);
  for (std::size_t place = 0; gap != last && place < 2 * layout_.size() * lanes_; place += lanes_) {
    std::copy_n(last + place, simd::kQuad, gap + place);
  }
  slots_[slot] = slots_.back();
  slots_.pop_back();
}

}  // namespace nerode
