#include "nerode/core/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "nerode/core/error.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

Label commonest_label(const Sample& sample) {
  std::vector<std::size_t> counts(sample.labelling().size());
  for (const Label label : sample.outputs()) {
    if (label != Label::unknown) ++counts[number_of(label)];
  }
  return nth_label(std::ranges::max_element(counts) - counts.begin());
}

void require_two_classes(const Sample& sample, std::string_view learner) {
  if (sample.labelling().binary()) return;
  throw InputError(fmt::format("{} learns two classes, and this sample has {}", learner,
                               sample.labelling().text()));
}

void require_classes(const Sample& sample, std::string_view learner) {
  if (sample.traces() != Traces::none)
    throw InputError(fmt::format("{} learns classes, not traces", learner));
}

Vote vote_on_labels(const Sample& sample) {
  Vote vote{distinct_strings(sample.strings(), 0, sample.size()), {}};
  const std::size_t strings = vote.distinct.strings.size();
  vote.winners.assign(strings, Label::unknown);
  std::vector<std::vector<std::size_t>> rows_of_class(sample.labelling().size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Label label = sample.labels()[row];
    if (label != Label::unknown) rows_of_class[number_of(label)].push_back(row);
  }
  std::vector<double> most(strings);
  std::vector<double> weights(strings);
  for (std::size_t number = 0; number < rows_of_class.size(); ++number) {
    for (const std::size_t row : rows_of_class[number]) {
      weights[vote.distinct.places[row]] += sample.weight(row);
    }
    for (const std::size_t row : rows_of_class[number]) {
      const std::size_t place = vote.distinct.places[row];
      const double weight = std::exchange(weights[place], 0);
      if (weight == 0 || weight < most[place]) continue;
      vote.winners[place] = weight > most[place] ? nth_label(number) : Label::unknown;
      most[place] = weight;
    }
  }
  return vote;
}

std::optional<Sample> without_repeats(const Sample& sample) {
  Vote vote = vote_on_labels(sample);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Label label = sample.labels()[row];
    if (label != Label::unknown && label != vote.winner_at(row) && sample.weight(row) > 0)
      return std::nullopt;
  }
  std::vector<std::size_t> labelled;
  for (std::size_t row = 0; row < vote.winners.size(); ++row) {
    if (vote.winners[row] != Label::unknown) labelled.push_back(row);
  }
  Sample distinct(sample.alphabet(), std::move(vote.distinct.strings), std::move(vote.winners), {},
                  sample.labelling());
  if (labelled.size() < distinct.size()) distinct = distinct.select(labelled);
  return distinct;
}

Sample random_part(const Sample& sample, std::size_t symbols, std::uint64_t seed) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] != Label::unknown) rows.push_back(row);
  }
  Random(seed, "random part").shuffle(rows);
  std::size_t kept = 0;
  for (std::size_t held = 0; kept < rows.size() && held < symbols; ++kept)
    held += sample[rows[kept]].size() + 1;
  return sample.select(std::span(rows).first(kept));
}

bool all_positive(const Sample& sample) {
  return sample.labelling().binary() && sample.count(Label::negative) == 0 &&
         sample.count(Label::positive) > 0;
}

std::vector<std::size_t> stratified_folds(std::span<const Label> labels, std::size_t folds) {
  std::vector<std::size_t> order(labels.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t row) { return labels[row]; });
  std::vector<std::size_t> fold_of(labels.size());
  for (std::size_t turn = 0; turn < order.size(); ++turn) fold_of[order[turn]] = turn % folds;
  return fold_of;
}

}  // namespace nerode
