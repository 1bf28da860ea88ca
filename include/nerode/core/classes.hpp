#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nerode/core/sample.hpp"

namespace nerode {

/// The class or output that the sample has most; the lowest of those that tie.
Label commonest_label(const Sample& sample);

/// Throws InputError, naming the learner, unless each string is one of two classes.
void require_two_classes(const Sample& sample, std::string_view learner);

/// The same, but any number of classes will do.
void require_classes(const Sample& sample, std::string_view learner);

/// A sample's strings without their repeats, each with the label that has most weight on it.
struct Vote {
  DistinctStrings distinct;
  std::vector<Label> winners;  ///< Unknown after a tie, or where no repeat has a label.

  [[nodiscard]] Label winner_at(std::size_t row) const { return winners[distinct.places[row]]; }
};
Vote vote_on_labels(const Sample& sample);

/// Each labelled string once. None if one has two labels.
std::optional<Sample> without_repeats(const Sample& sample);

/// Labelled strings in a random order, until they hold `symbols`. A string's end counts as one.
Sample random_part(const Sample& sample, std::size_t symbols, std::uint64_t seed);

/// Whether some strings are positive, and all the others have no label.
bool all_positive(const Sample& sample);

/// A fold for each label. Each class is dealt out in turn and in the order given, so that every
/// fold has its share of it.
std::vector<std::size_t> stratified_folds(std::span<const Label> labels, std::size_t folds);

}  // namespace nerode
