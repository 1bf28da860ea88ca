#include "report/model_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/automaton_picture.hpp"

namespace nerode {
namespace {

Section support_section(const Svm& svm) {
  constexpr std::size_t kMostStrings = 200;
  constexpr std::size_t kMostSymbols = 120;
  std::vector<std::size_t> order(svm.weights.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&svm](std::size_t index) { return std::abs(svm.weights[index]); });
  order.resize(std::min(order.size(), kMostStrings));

  Section section{"Support strings, heaviest first"};
  section.table.columns = {{"String", Table::Style::words}, {"Length"}, {"Label"}, {"Weight"}};
  for (const std::size_t index : order) {
    const Word word = svm.support[index];
    std::string text = svm.alphabet().spell(word.first(std::min(word.size(), kMostSymbols)));
    if (word.size() > kMostSymbols) text += "...";
    section.table.lines.push_back({{text, std::to_string(word.size()),
                                    svm.support.labels()[index] == Label::positive ? "1" : "0",
                                    rounded(svm.weights[index])}});
  }
  section.notes = {fmt::format(
      "{} of {}. A string is accepted if the bias, {}, and the weighted sum of its kernel with all "
      "support strings add up to more than 0.",
      order.size(), svm.weights.size(), rounded(svm.bias))};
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
