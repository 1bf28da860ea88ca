#include "formats/label_reader.hpp"

#include <fmt/format.h>

#include "formats/find_classes.hpp"

namespace nerode {

Label LabelReader::against_the_rest(std::string_view cell) const {
  const std::string& positive = options_.positive_label;
  if (cell == positive) return Label::positive;
  if (is_missing_label(cell)) return Label::unknown;
  const std::optional<Label> usual = parse_label(cell);
  // "yes" means "true" as well.
  return label_of(
      class_key(cell) == class_key(positive) ||
      (usual && usual == parse_label(positive) && !is_minus_one(cell) && !is_minus_one(positive)));
}

Label LabelReader::read_rare(std::string_view cell, std::size_t line) {
  std::string text(cell);
  if (const auto known = spelling_of_text_.find(text); known != spelling_of_text_.end()) {
    return count(spellings_[known->second]);
  }
  Label label = Label::unknown;
  if (!options_.positive_label.empty()) {
    label = against_the_rest(cell);
    met_positive_ = met_positive_ || label == Label::positive;
    if (spellings_.size() > kMaxClasses) return label;
  } else if (!is_missing_label(cell)) {
    if (first_lines_.size() > kMaxClasses) return label;  // `settle` says so.
    const auto [entry, added] =
        label_of_key_.try_emplace(class_key(cell), nth_label(first_lines_.size()));
    if (added) first_lines_.push_back(line);
    label = entry->second;
  }
  spelling_of_text_[text] = spellings_.size();
  spellings_.push_back({std::move(text), label});
  return count(spellings_.back());
}

bool LabelReader::has_met(Label usual) const {
  return std::ranges::any_of(spellings_, [&](const Spelling& spelling) {
    return options_.positive_label.empty() ? parse_label(spelling.text) == usual
                                           : spelling.label == usual;
  });
}

void LabelReader::settle(Records& records, const Context& context) const {
  records.labelling = {};
  if (!options_.positive_label.empty()) {
    if (met_positive_ || !has_met(Label::negative)) return;
    text_.fail(0, fmt::format("no string has the label '{}' that ‹positive› names",
                              options_.positive_label));
  }
  std::vector<FoundLabel> found(first_lines_.size());
  std::vector<std::size_t> rows_of_name(found.size());
  for (const Spelling& spelling : spellings_) {
    if (spelling.label == Label::unknown) continue;
    const std::size_t number = number_of(spelling.label);
    found[number].line = first_lines_[number];
    found[number].rows += spelling.rows;
    if (spelling.rows <= rows_of_name[number]) continue;
    rows_of_name[number] = spelling.rows;
    found[number].name = spelling.text;
  }
  FoundClasses classes = find_classes(found, text_, options_, context);
  for (Record& row : records.rows) row.label = translated(row.label, classes.labels);
  records.labelling = std::move(classes.labelling);
}

}  // namespace nerode
