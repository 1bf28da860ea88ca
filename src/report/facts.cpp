#include "nerode/report/facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace nerode {
namespace {

constexpr std::size_t kMostLengthGroups = 40;

std::string fraction_text(double fraction) {
  // Only a faultless model may show 1.
  return fmt::format("{:.6f}", fraction < 1 ? std::min(fraction, 0.999999) : fraction);
}

std::string tally_text(const Tally& tally) {
  return fmt::format("{} ({} of {})", fraction_text(tally.share()), tally.right, tally.total);
}

void add_comparison(const Comparison& comparison, bool acceptors, std::vector<Fact>& facts) {
  facts.push_back({"equivalent", !comparison.equivalent   ? "unknown"
                                 : *comparison.equivalent ? "yes"
                                                          : "no"});
  if (const auto& example = comparison.counterexample) {
    facts.push_back({"counterexample", example->input.empty() ? "\"\"" : example->input});
    if (acceptors) {
      facts.push_back(
          {"counterexample_accepted_by", example->accepted_by_target ? "target" : "model"});
    } else {
      facts.push_back({"model_output", example->model_output});
      facts.push_back({"target_output", example->target_output});
    }
  }
  if (comparison.states) facts.push_back({"states", std::to_string(*comparison.states)});
  facts.push_back({"target_states", std::to_string(comparison.target_states)});
  facts.push_back({"max_length", std::to_string(comparison.max_length)});
}

void add_classes(const Score& score, const Labelling& labelling, std::vector<Fact>& facts) {
  facts.push_back({"balanced_accuracy", fraction_text(score.confusion.balanced_accuracy())});
  Tally commonest{0, score.strings.total};
  for (std::size_t turn = 0; turn < labelling.size(); ++turn) {
    const Label label = nth_label(labelling.binary() ? 1 - turn : turn);
    const Tally tally = score.confusion.of_class(label);
    commonest.right = std::max(commonest.right, tally.total);
    if (tally.total == 0) continue;
    facts.push_back(
        labelling.binary()
            ? Fact{turn == 0 ? "positive_accuracy" : "negative_accuracy",
                   fraction_text(tally.share())}
            : Fact{fmt::format("accuracy_of_class_{}", labelling.name(label)), tally_text(tally)});
  }
  facts.push_back({"majority_baseline", fraction_text(commonest.share())});
}

/// A line for each true class, with a column for each answer.
void add_confusion(const Confusion& confusion, const Labelling& labelling,
                   std::vector<Fact>& facts) {
  std::vector<Label> labels;
  bool strays = false;
  for (std::size_t number = 0; number < labelling.size(); ++number) {
    labels.push_back(nth_label(number));
    strays = strays || confusion.count(labels.back(), Label::unknown) > 0;
  }
  if (strays) labels.push_back(Label::unknown);
  std::vector<std::string> cells;
  for (const Label answer : labels) {
    const std::string_view name = labelling.name(answer);
    cells.push_back(fmt::format("{1}{0}{1}", name, name.contains(' ') ? "'" : ""));
  }
  facts.push_back({"confusion_answers", fmt::to_string(fmt::join(cells, " "))});
  for (const Label truth : std::span(labels).first(labelling.size())) {
    std::ranges::transform(labels, cells.begin(), [&](Label answer) {
      return std::to_string(confusion.count(truth, answer));
    });
    facts.push_back({fmt::format("confusion_of_class_{}", labelling.name(truth)),
                     fmt::to_string(fmt::join(cells, " "))});
  }
}

void add_lengths(const std::vector<Tally>& by_length, std::vector<Fact>& facts) {
  std::size_t width = 1;
  while ((by_length.size() - 1) / width > kMostLengthGroups) width *= 10;
  for (std::size_t first = 0; first < by_length.size(); first += width) {
    Tally group;
    for (const Tally& tally :
         std::span(by_length).subspan(first, std::min(width, by_length.size() - first))) {
      group = {group.right + tally.right, group.total + tally.total};
    }
    if (group.total == 0) continue;
    facts.push_back({width == 1
                         ? fmt::format("accuracy_at_length_{}", first)
                         : fmt::format("accuracy_at_length_{}_to_{}", first, first + width - 1),
                     tally_text(group)});
  }
}

}  // namespace

std::vector<Fact> facts_of(const Evaluation& evaluation) {
  const auto& [labelling, score, by_length, comparison] = evaluation;
  const bool traces = labelling.traces() != Traces::none;
  std::vector<Fact> facts;
  if (comparison) add_comparison(*comparison, labelling.binary(), facts);
  facts.push_back({traces ? "traces" : "strings", std::to_string(score.strings.total)});
  facts.push_back({"accuracy", fraction_text(score.strings.share())});
  if (traces) {
    facts.push_back({"output_accuracy", fraction_text(score.outputs.share())});
  } else {
    add_classes(score, labelling, facts);
    add_confusion(score.confusion, labelling, facts);
  }
  add_lengths(by_length, facts);
  return facts;
}

}  // namespace nerode
