#include "report/model_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "report/automaton_picture.hpp"

namespace nerode {
namespace {

Section support_section(const Svm& svm) {
  constexpr std::size_t kMostStrings = 200;
  constexpr std::size_t kMostSymbols = 120;
  const auto weight_of = [&](std::size_t row) {
    const std::size_t planes = svm.biases.size();
    return svm.weights[row * planes + (planes == 1 ? 0 : number_of(svm.support.labels()[row]))];
  };
  std::vector<std::size_t> order(svm.support.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t index) { return std::abs(weight_of(index)); });

  Section section{"Support strings, heaviest first"};
  section.table.columns = {{"String", Table::Style::words}, {"Length"}, {"Label"}, {"Weight"}};
  for (const std::size_t index : order | std::views::take(kMostStrings)) {
    const Word word = svm.support[index];
    std::string text = svm.alphabet().spell(word.first(std::min(word.size(), kMostSymbols)));
    if (word.size() > kMostSymbols) text += "...";
    section.table.lines.push_back({{text, std::to_string(word.size()),
                                    std::string(svm.labelling().name(svm.support.labels()[index])),
                                    rounded(weight_of(index))}});
  }
  section.notes = {fmt::format("{} of {}. ", order.size(), svm.support.size())};
  section.notes[0] +=
      svm.biases.size() > 1
          ? "Each class has a plane against the rest, and the weight is that in the string's own."
          : fmt::format(
                "A string is accepted if the bias, {}, and the weighted sum of its kernel with all "
                "support strings add up to more than 0.",
                rounded(svm.biases[0]));
  return section;
}

}  // namespace

Document model_document(const Model& model, const std::string& name, ReportFormat format) {
  std::vector<Fact> facts = model.describe();
  facts.insert(facts.begin(), {"file", name});
  Document document = {{"Model", facts_table(facts)}};
  if (model.dfa() != nullptr && format == ReportFormat::html) {
    document.push_back(automaton_section(*model.dfa()));
  }
  if (const Svm* svm = std::get_if<Svm>(&model.classifier);
      svm != nullptr && format != ReportFormat::csv) {
    document.push_back(support_section(*svm));
  }
  return document;
}

}  // namespace nerode
