#include "neural/classroom.hpp"

#include <algorithm>
#include <cmath>

namespace nerode {
namespace {

/// Each labelled string once, under its commoner label or else its first. Positives and negatives
/// take turns, and then comes the rest of the larger class.
std::vector<std::size_t> order_of_training(const Sample& sample) {
  const std::vector<std::size_t> places =
      distinct_strings(sample.strings(), 0, sample.size()).places;
  const auto vote = [&sample](std::size_t index) {
    const Label label = sample.labels()[index];
    return label == Label::unknown ? 0 : label == Label::positive ? 1 : -1;
  };
  std::vector<std::int64_t> votes(sample.size());
  for (std::size_t index = 0; index < sample.size(); ++index) votes[places[index]] += vote(index);

  std::vector<bool> taken(sample.size());
  std::vector<std::size_t> positives;
  std::vector<std::size_t> negatives;
  for (std::size_t index = 0; index < sample.size(); ++index) {
    const std::size_t place = places[index];
    if (taken[place] || vote(index) == 0 || vote(index) * votes[place] < 0) continue;
    taken[place] = true;
    (vote(index) > 0 ? positives : negatives).push_back(index);
  }
  std::vector<std::size_t> order;
  for (std::size_t turn = 0; turn < std::max(positives.size(), negatives.size()); ++turn) {
    if (turn < positives.size()) order.push_back(positives[turn]);
    if (turn < negatives.size()) order.push_back(negatives[turn]);
  }
  return order;
}

}  // namespace

Classroom::Classroom(std::span<Training> trainings, const TrainingOptions& options)
    : options_(options),
      layout_(layout_of(trainings[0].net)),
      frozen_states_(2 * layout_.quads * lanes_),
      frozen_outputs_(lanes_) {
  const Sample& sample = *trainings[0].sample;
  symbols_.reserve(sample.strings().symbols().size() + sample.size());  // Lessons point into it.
  for (const std::size_t index : order_of_training(sample)) {
    const Word word = sample[index];
    lessons_.push_back({symbols_.data() + symbols_.size(), static_cast<std::uint32_t>(word.size()),
                        sample.labels()[index] == Label::positive ? 1.0F : 0.0F});
    symbols_.insert(symbols_.end(), word.begin(), word.end());
    symbols_.push_back(kNoSymbol);
    longest_ = std::max(longest_, word.size());
  }
  if (lessons_.empty()) throw InputError("a net needs a labelled string to learn from");
  for (Training& training : trainings) pupils_.push_back({.training = &training});

  const std::size_t state_size = layout_.quads * lanes_;
  weights_ = AlignedFloats(packs() * 2 * layout_.size() * lanes_);
  tapes_ = AlignedFloats(packs() * (longest_ + 1) * 2 * state_size);
  for (std::size_t seat = 0; seat < nets(); ++seat) {
    pack_net(trainings[seat].net, quad_of(seat), lanes_);
  }
  for (std::size_t pack = 0; pack < packs(); ++pack) {
    std::copy_n(pack_of(pack * pack_nets_), state_size, tape_of(pack));
  }
}

void Classroom::list_packs(std::vector<simd::Pack>& listed) {
  for (std::size_t pack = 0, seat = 0; seat < nets(); ++pack, seat += pack_nets_) {
    listed.push_back({weights_.data() + pack * 2 * layout_.size() * lanes_, tape_of(pack),
                      &lessons_[next_lesson_]});
  }
}

void Classroom::advance(std::size_t lessons) {
  next_lesson_ += lessons;
  if (lessons_left() > 0) return;
  next_lesson_ = 0;
  if (++epochs_ < std::min(options_.min_epochs, options_.max_epochs)) return;
  frozen_pack_ = nullptr;
  for (std::size_t seat = nets(); seat-- > 0;) {
    pupils_[seat].training->converged = has_learned(seat);
    if (pupils_[seat].training->converged || epochs_ >= options_.max_epochs) release(seat);
  }
}

void Classroom::charge(double seconds, bool stop) {
  seconds_ += seconds;
  while (nets() > 0 && (stop || seconds_ >= pupils_.back().training->time_limit)) {
    pupils_.back().training->cut_short = true;
    release(nets() - 1);
  }
}

float* Classroom::pack_of(std::size_t seat) {
  return weights_.data() + seat / pack_nets_ * 2 * layout_.size() * lanes_;
}

float* Classroom::tape_of(std::size_t pack) {
  return tapes_.data() + pack * (longest_ + 1) * 2 * layout_.quads * lanes_;
}

float* Classroom::quad_of(std::size_t seat) {
  return pack_of(seat) + seat % pack_nets_ * simd::kQuad;
}

bool Classroom::within_tolerance(std::size_t seat, std::size_t string) {
  const float* pack = pack_of(seat);
  if (pack != frozen_pack_ || string != frozen_string_) {
    const float* state = pack;
    frozen_steps_.clear();
    for (const Symbol symbol : Word(lessons_[string].symbols, lessons_[string].length)) {
      float* next = frozen_states_.data() + frozen_steps_.size() % 2 * layout_.quads * lanes_;
      frozen_steps_.push_back({state, next, symbol});
      state = next;
    }
    simd::run_steps(layout_, pack, frozen_steps_);
    simd::net_outputs(layout_, pack, state, frozen_outputs_.data());
    frozen_pack_ = pack;
    frozen_string_ = string;
  }
  const float output = frozen_outputs_[seat % pack_nets_ * simd::kQuad];
  return std::abs(lessons_[string].target - output) < options_.tolerance;
}

bool Classroom::has_learned(std::size_t seat) {
  std::size_t& string = pupils_[seat].stumble;
  for (std::size_t right = 0; right < lessons_.size(); ++right) {
    if (!within_tolerance(seat, string)) return false;
    if (++string == lessons_.size()) string = 0;
  }
  return true;
}

void Classroom::release(std::size_t seat) {
  Training& training = *pupils_[seat].training;
  unpack_net(quad_of(seat), lanes_, training.net);
  training.epochs = epochs_;
  training.seconds = seconds_;

  const float* last = quad_of(nets() - 1);
  float* gap = quad_of(seat);
  for (std::size_t place = 0; gap != last && place < 2 * layout_.size() * lanes_; place += lanes_) {
    std::copy_n(last + place, simd::kQuad, gap + place);
  }
  pupils_[seat] = pupils_.back();
  pupils_.pop_back();
}

}  // namespace nerode
