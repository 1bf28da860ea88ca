#include "nerode/formats/labels.hpp"

#include <fmt/format.h>

#include <utility>

#include "formats/text.hpp"
#include "nerode/core/classes.hpp"

namespace nerode {
namespace {

std::string source_of(const Sample& sample) {
  return sample.origin().files.empty() ? "the sample" : sample.origin().files.front();
}

}  // namespace

Sample majority_vote(const Sample& sample, const Context& context) {
  if (sample.traces() != Traces::none)
    throw InputError("‹majority-vote› is for classes, not for traces");
  const Vote vote = vote_on_labels(sample);
  std::vector<std::size_t> kept;
  std::size_t tied = 0;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] == Label::unknown || sample.labels()[row] == vote.winner_at(row)) {
      kept.push_back(row);
    } else if (vote.winner_at(row) == Label::unknown) {
      ++tied;
    }
  }
  if (kept.size() < sample.size()) {
    context.note(fmt::format("{}: the majority vote drops {} outvoted and {} tied rows",
                             source_of(sample), sample.size() - kept.size() - tied, tied));
  }
  return sample.select(kept);
}

Sample as_all_positive(const Sample& sample) {
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labelling() != Labelling() || sample.labels()[row] == Label::negative)
      throw InputError(
          fmt::format("{}: the string's own label contradicts ‹all-positive›", sample.where(row)));
  }
  return {sample.alphabet(), sample.strings(), std::vector(sample.size(), Label::positive),
          sample.origin()};
}

Sample labelled_strings(Sample sample, const Context& context) {
  if (sample.traces() != Traces::none) return sample;
  const std::size_t unlabelled = sample.count(Label::unknown);
  if (unlabelled == sample.size()) {
    throw InputError(
        fmt::format("{}: no string has a label; give them with ‹labels FILE› or ‹negatives FILE›, "
                    "or pass ‹input-format stamina› if each line starts with its label. If they "
                    "are all runs of a system, learn with ‹all-positive›",
                    source_of(sample)));
  }
  if (unlabelled == 0) return sample;
  context.note(fmt::format("{}: {} of {} strings have no label and are left out", source_of(sample),
                           unlabelled, sample.size()));
  std::vector<std::size_t> kept;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] != Label::unknown) kept.push_back(row);
  }
  return sample.select(kept);
}

Sample training_strings(Sample sample, const Context& context) {
  sample = labelled_strings(std::move(sample), context);
  const Label first = sample.labels()[0];
  if (sample.traces() == Traces::none && sample.count(first) == sample.size()) {
    const bool named = sample.labelling() != Labelling();
    throw InputError(fmt::format(
        "{}: there is only one class: all {} labelled strings are {}, and learning needs another",
        source_of(sample), sample.size(),
        named                      ? quoted_excerpt(sample.labelling().name(first))
        : first == Label::positive ? "positive"
                                   : "negative"));
  }
  return sample;
}

}  // namespace nerode
