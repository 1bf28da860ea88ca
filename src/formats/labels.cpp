#include "nerode/formats/labels.hpp"

#include <fmt/format.h>

#include <utility>

namespace nerode {
namespace {

std::string source_of(const Sample& sample) {
  return sample.origin().files.empty() ? "the sample" : sample.origin().files.front();
}

}  // namespace

Sample majority_vote(const Sample& sample, const Context& context) {
  const DistinctStrings distinct = distinct_strings(sample.strings(), 0, sample.size());
  std::vector<std::ptrdiff_t> margins(distinct.strings.size());
  const auto vote = [&](std::size_t row) -> std::ptrdiff_t {
    if (sample.labels()[row] == Label::unknown) return 0;
    return sample.labels()[row] == Label::positive ? 1 : -1;
  };
  for (std::size_t row = 0; row < sample.size(); ++row) margins[distinct.places[row]] += vote(row);

  std::vector<std::size_t> kept;
  std::size_t tied = 0;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const std::ptrdiff_t margin = margins[distinct.places[row]];
    if (vote(row) == 0 || vote(row) * margin > 0) kept.push_back(row);
    if (vote(row) != 0 && margin == 0) ++tied;
  }
  if (kept.size() < sample.size()) {
    context.note(fmt::format("{}: the majority vote drops {} outvoted and {} tied rows",
                             source_of(sample), sample.size() - kept.size() - tied, tied));
  }
  return sample.select(kept);
}

Sample labelled_strings(Sample sample, const Context& context) {
  const std::size_t unlabelled = sample.count(Label::unknown);
  if (unlabelled == sample.size()) {
    throw InputError(
        fmt::format("{}: no string has a label; give them with ‹labels FILE› or ‹negatives FILE›, "
                    "or pass ‹input-format stamina› if each line starts with its label",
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
  const std::size_t positives = sample.count(Label::positive);
  if (positives == 0 || positives == sample.size()) {
    throw InputError(fmt::format(
        "{}: there is only one class: all {} labelled strings are {}, and learning needs both",
        source_of(sample), sample.size(), positives == 0 ? "negative" : "positive"));
  }
  return sample;
}

}  // namespace nerode
