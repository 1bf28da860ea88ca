#include "nerode/formats/read_sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/label_reader.hpp"
#include "formats/parsers.hpp"
#include "formats/table_probe.hpp"
#include "nerode/formats/labels.hpp"

namespace nerode {
namespace {

InputFormat detect_format(const Text& text, const ReadOptions& options) {
  if (options.format != InputFormat::automatic) return options.format;
  if (text.contents().starts_with("digraph ")) {
    text.fail(1, "this is an automaton, and a file of strings is needed here");
  }
  if (looks_like_fasta(text)) return InputFormat::fasta;
  if (looks_like_abbadingo(text)) return InputFormat::abbadingo;
  if (looks_like_stamina(text) && (!labelled_elsewhere(options) || text.contents()[0] == '?')) {
    return InputFormat::stamina;
  }
  if (looks_like_table(text, options)) return InputFormat::table;
  return !labelled_elsewhere(options) && starts_with_labels(text) ? InputFormat::stamina
                                                                  : InputFormat::lines;
}

Records parse_lines(const Text& text) {
  Records records;
  records.rows.reserve(std::ranges::count(text.contents(), '\n') + 1);
  for (Lines lines(text.contents()); lines.next();) records.add(lines.line(), lines.number());
  return records;
}

Records parse_as(InputFormat format, const Text& text, const ReadOptions& options,
                 const Context& context) {
  switch (format) {
    case InputFormat::abbadingo:
      return parse_abbadingo(text, options, context);
    case InputFormat::stamina:
      return parse_stamina(text, options);
    case InputFormat::fasta:
      return parse_fasta(text, options);
    case InputFormat::table:
      return parse_table(text, options, context);
    default:
      return parse_lines(text);
  }
}

Records parse_records(const Text& text, const ReadOptions& options, const Context& context) {
  const InputFormat format = detect_format(text, options);
  Records records = parse_as(format, text, options, context);
  records.file = text.name();
  if (records.rows.empty()) text.fail(0, "it holds no strings");
  const Record& last = records.rows.back();
  const bool by_line = format == InputFormat::lines ||
                       (format == InputFormat::table && text.contents().ends_with("\n\n") &&
                        last.label == Label::unknown);
  if (by_line && options.labels_path.empty() && trimmed(last.text).empty()) {
    context.note(text.about(last.line, "the blank last line is read as the empty string"));
  }
  return records;
}

void take_labels_from(const Text& text, const ReadOptions& options, Records& records) {
  std::vector<std::string_view> cells;
  for (Lines lines(text.contents()); lines.next();) {
    std::string_view cell = trimmed(lines.line());
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
      cell = cell.substr(1, cell.size() - 2);
    }
    cells.push_back(cell);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  const std::size_t header = !cells.empty() && names_labels(cells.front()) ? 1 : 0;
  const std::size_t count = cells.size() - header;

  // Blank lines past the last label are padding; one that has a label is the empty string.
  std::vector<Record>& rows = records.rows;
  while (rows.size() > count && trimmed(rows.back().text).empty()) rows.pop_back();
  if (rows.size() != count || count == 0) {
    text.fail(0, fmt::format("{} labels for the {} strings of {} (a blank line there is a string)",
                             count, rows.size(), records.file));
  }
  LabelReader labels(text, options.positive_label);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t line = header + i + 1;
    if (cells[line - 1].empty()) text.fail(line, "the label is missing; write ? for none");
    rows[i].label = labels.read(cells[line - 1], line);
  }
  labels.check();
}

void label_all(Records& records, Label label) {
  for (Record& row : records.rows) {
    if (row.label != Label::unknown && row.label != label) {
      throw InputError(fmt::format("{}:{}: the string's own label contradicts --negatives",
                                   records.file, row.line));
    }
    row.label = label;
  }
}

}  // namespace

Sample parse_sample(const Text& text, const ReadOptions& options, const Context& context) {
  if (!options.labels_path.empty() && !options.negatives_path.empty()) {
    throw InputError("--labels and --negatives both give the labels; pass one of them");
  }
  std::vector<Records> files;
  files.reserve(2);  // Growing would copy, and the copy's rows would point into the original.
  files.push_back(parse_records(text, options, context));
  if (!options.labels_path.empty()) {
    take_labels_from(Text::load(options.labels_path), options, files.front());
  }
  std::optional<Text> negatives;
  if (!options.negatives_path.empty()) {
    negatives = Text::load(options.negatives_path);
    files.push_back(parse_records(*negatives, options, context));
    label_all(files.front(), Label::positive);
    label_all(files.back(), Label::negative);
  }
  Sample sample = sample_from(files, options, context);
  if (options.majority_vote) return majority_vote(sample, context);
  return sample;
}

Sample read_sample(const std::string& path, const ReadOptions& options, const Context& context) {
  return parse_sample(Text::load(path), options, context);
}

}  // namespace nerode
