#include "merge/counts/noisy_labels.hpp"

#include <cmath>

namespace nerode::merge {
namespace {

/// Labels at the highest rate say nothing. The lowest is about one error in 10,000.
double share_of_highest_rate(std::size_t setting) {
  return setting < 20 ? 1 - 0.04 * static_cast<double>(setting)
                      : 0.2 * std::pow(0.775, setting - 20);
}

}  // namespace

LabelErrors::LabelErrors(const Sample& sample)
    : shares_(std::max<std::size_t>(sample.labelling().size(), 2), 1) {
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] == Label::unknown) continue;
    shares_[number_of(sample.labels()[row])] += std::round(sample.weight(row));
    labels_ += std::round(sample.weight(row));
  }
  for (double& share : shares_) share /= labels_ + static_cast<double>(shares_.size());
}

std::size_t LabelErrors::opening(std::size_t attempt) {
  // 10%, 16% and 20% for two classes. No width makes up for a rate that is far too low.
  constexpr std::array<std::size_t, 3> kSettingsInTurn = {20, 17, 15};
  return kSettingsInTurn[attempt % kSettingsInTurn.size()];
}

bool LabelErrors::informative() const {
  return error_rate_ < 0.65 * (1 - std::ranges::max(shares_));
}

void LabelErrors::set_rate(std::size_t setting) {
  error_rate_ = share_of_highest_rate(setting) * (1 - 1 / static_cast<double>(shares_.size()));
  // What four clashes of labels cost, within bounds.
  hopeless_ = std::clamp(4 * std::log((1 - error_rate_) / wrong_chance()), 7.0, 15.0);
}

void NoisyLabels::set(std::size_t setting) {
  set_rate(setting);
  slope_ = std::log((1 - error_rate()) / error_rate()) / 2;
  for (Counts surplus = -kBent; surplus <= kBent; ++surplus) {
    const double leading = shares()[surplus > 0 ? 1 : 0];
    bend_[surplus + kBent] =
        std::log(leading + (1 - leading) * std::exp(-2 * slope_ * std::abs(surplus)));
  }
}

double NoisyLabels::constant() const {
  return labels() * std::log(error_rate() * (1 - error_rate())) / 2;
}

void NoisyClasses::set(std::size_t setting) {
  set_rate(setting);
  slope_ = std::log((1 - error_rate()) / wrong_chance());
  for (std::size_t behind = 0; behind < decay_.size(); ++behind)
    decay_[behind] = std::exp(-slope_ * static_cast<double>(behind));
}

void NoisyClasses::add_label(Counts& counts, Label label, std::uint32_t times) {
  std::size_t place = 0;
  while (place + 1 < counts.times.size() && counts.times[place] > 0 &&
         counts.labels[place] != label)
    ++place;
  counts.times[place] = counts.labels[place] == label ? counts.times[place] + times
                                                      : std::max(counts.times[place], times);
  if (counts.times[place] == times) counts.labels[place] = label;
  for (; place > 0 && counts.times[place] > counts.times[place - 1]; --place) {
    std::swap(counts.times[place], counts.times[place - 1]);
    std::swap(counts.labels[place], counts.labels[place - 1]);
  }
}

bool NoisyClasses::absorb(Counts& kept, const Counts& absorbed) {
  for (std::size_t place = 0; place < absorbed.times.size() && absorbed.times[place] > 0; ++place) {
    add_label(kept, absorbed.labels[place], absorbed.times[place]);
  }
  return true;
}

double NoisyClasses::state(const Counts& counts) const {
  const auto decay = [&](std::uint32_t times) {
    return decay_[std::min<std::size_t>(counts.times[0] - times, decay_.size() - 1)];
  };
  double sum = decay(0);
  for (std::size_t place = 0; place < counts.times.size() && counts.times[place] > 0; ++place) {
    sum += shares()[number_of(counts.labels[place])] * (decay(counts.times[place]) - decay(0));
  }
  return slope_ * counts.times[0] + std::log(sum);
}

double NoisyClasses::constant() const { return labels() * std::log(wrong_chance()); }

}  // namespace nerode::merge
