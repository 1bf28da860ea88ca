#include "nerode/formats/read_sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/find_splitting.hpp"
#include "formats/label_reader.hpp"
#include "formats/lists.hpp"
#include "formats/parsers.hpp"
#include "formats/table_probe.hpp"
#include "nerode/formats/labels.hpp"

namespace nerode {
namespace {

void parse_lines(const Text& text, Records& records) {
  records.rows.reserve(std::ranges::count(text.contents(), '\n') + 1);
  for (Lines lines(text.contents()); lines.next();) {
    if (lines.number() >= records.layout.first_line) records.add(lines.line(), lines.number());
  }
}

/// Where no label stands beside them, they may not be meant as strings. Among plain lines they are
/// usual, but for the last.
void note_blank_rows(const Text& text, const Records& records, const Context& context) {
  const auto is_empty = [](const Record& row) { return trimmed(row.text).empty(); };
  if (records.layout.format == InputFormat::lines && is_empty(records.rows.back())) {
    context.note(
        text.about(records.rows.back().line, "the blank last line is read as the empty string"));
  }
  if (records.layout.format != InputFormat::table || records.layout.width > 1) return;
  if (const auto first = std::ranges::find_if(records.rows, is_empty);
      first != records.rows.end()) {
    context.note(text.about(first->line,
                            "in a table of one column, a blank row is read as the empty string"));
  }
}

Records parse_records(const Text& text, const ReadOptions& options, const Context& context) {
  Records records{text.name(), find_layout(text, options, context)};
  Layout& layout = records.layout;
  LabelReader labels(text, options);
  if (layout.format == InputFormat::lines) {
    parse_lines(text, records);
  } else if (layout.format == InputFormat::table) {
    parse_table(text, options.label_use, labels, records);
  } else if (layout.format == InputFormat::stamina) {
    parse_stamina(text, options.separator, labels, records);
  } else if (layout.format == InputFormat::fasta || layout.format == InputFormat::fastq) {
    parse_sequences(text, options, labels, records);
  } else {
    parse_counted(text, labels, context, records);
  }
  // A second file of labels replaces these, whatever they are.
  if (options.labels_path.empty()) labels.settle(records, context);
  if (records.rows.empty()) text.fail(0, "it holds no strings");

  if (options.labels_path.empty()) note_blank_rows(text, records, context);
  layout.lists = layout.splitting.split == Split::automatic && !layout.id_column &&
                 options.split != Split::characters && are_lists(records.first_texts()) &&
                 !mostly_spelled(records.first_texts(), options.expected);
  if (layout.lists) unpack_lists(records);
  if (layout.lists || layout.id_column) layout.splitting = {Split::tokens};
  return records;
}

/// A file with one label a line.
class LabelFile {
 public:
  LabelFile(const std::string& path, const Context& context) : text_(Text::load(path, context)) {
    for (Lines lines(text_.contents()); lines.next();) {
      std::string_view cell = trimmed(lines.line());
      if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
        cell = cell.substr(1, cell.size() - 2);
      cells_.push_back(cell);
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    const Role role = cells_.empty() ? Role::unknown : role_of(cells_.front());
    // A class may have such a name too, but then it repeats.
    header_ = (role == Role::labels || role == Role::outputs) &&
                      std::ranges::count(cells_, cells_.front()) == 1
                  ? 1
                  : 0;
  }

  /// Blank lines past the last label are padding; one that has a label is the empty string.
  [[nodiscard]] bool fits(const Records& records) const {
    const auto is_blank_row = [](const Record& row) { return trimmed(row.text).empty(); };
    return count() > 0 && records.rows.size() >= count() &&
           std::ranges::all_of(std::span(records.rows).subspan(count()), is_blank_row);
  }

  void label(Records& records, const ReadOptions& options, const Context& context) const {
    if (!fits(records)) {
      text_.fail(0,
                 fmt::format("{} labels for the {} strings of {} (a blank line there is a string)",
                             count(), records.rows.size(), records.file));
    }
    records.rows.resize(count());
    LabelReader labels(text_, options);
    for (std::size_t i = 0; i < count(); ++i) {
      const std::size_t line = header_ + i + 1;
      if (cells_[line - 1].empty()) text_.fail(line, "the label is missing; write ? for none");
      records.rows[i].label = labels.read(cells_[line - 1], line);
    }
    labels.settle(records, context);
  }

 private:
  [[nodiscard]] std::size_t count() const { return cells_.size() - header_; }

  Text text_;
  std::vector<std::string_view> cells_;
  std::size_t header_ = 0;
};

void label_all(Records& records, Label label) {
  for (Record& row : records.rows) {
    if (row.label != Label::unknown && (row.label != label || records.labelling != Labelling())) {
      throw InputError(
          fmt::format("{}: the string's own label contradicts ‹negatives›", records.where(row)));
    }
    row.label = label;
  }
}

/// One line: the count, the layout and the first string.
std::string reading_of(const Records& records, const Sample& sample, std::size_t first) {
  constexpr std::size_t kSymbolsShown = 12;
  const Word word = sample[first];
  std::string spelling;
  for (const Symbol symbol : word.first(std::min(word.size(), kSymbolsShown))) {
    spelling += (spelling.empty() ? "" : " ") + sample.alphabet().text(symbol);
  }
  std::ranges::replace(spelling, '\n', ' ');
  const std::string labelled = sample.labelling().binary() ? "" : "; " + sample.labelling().text();
  return fmt::format("{}: {} string{}; {}; the first, on line {}, has length {}: {}", records.file,
                     records.rows.size(), records.rows.size() == 1 ? "" : "s",
                     records.layout.text() + labelled, records.rows[0].line, word.size(),
                     quoted_excerpt(word.size() > kSymbolsShown ? spelling + " ..." : spelling));
}

bool has_labels(const Records& records) {
  return std::ranges::any_of(records.rows,
                             [](const Record& row) { return row.label != Label::unknown; });
}

/// Whether the --labels or --negatives of a matrix are for its columns.
bool second_file_is_for_columns(const Text& rows, const Text& columns, const ReadOptions& options) {
  const Records of_columns = parse_records(columns, options, {});
  if (options.labels_path.empty()) {
    return std::ranges::none_of(of_columns.rows,
                                [](const Record& row) { return row.label == Label::negative; });
  }
  const LabelFile labels(options.labels_path, {});
  const Records of_rows = parse_records(rows, options, {});
  if (!labels.fits(of_rows)) return true;
  if (has_labels(of_columns) || !labels.fits(of_columns)) return false;
  if (has_labels(of_rows) || rows.contents() == columns.contents()) return true;
  throw InputError(
      fmt::format("‹labels› {0} fits both files; say whose they are by writing {1}@{0} or {2}@{0}",
                  options.labels_path, rows.name(), columns.name()));
}

}  // namespace

Sample parse_sample(const Text& text, const ReadOptions& options, const Context& context) {
  if (!options.labels_path.empty() && !options.negatives_path.empty()) {
    throw InputError("‹labels› and ‹negatives› both give the labels; pass one of them");
  }
  if (options.split == Split::characters && !options.separator.empty()) {
    throw InputError("‹separator› stands between tokens, and ‹split› asks for characters");
  }
  std::vector<Records> files;
  files.reserve(2);  // Growing would copy, and the copy's rows would point into the original.
  files.push_back(parse_records(text, options, context));
  if (!options.labels_path.empty())
    LabelFile(options.labels_path, context).label(files[0], options, context);
  std::optional<Text> negatives;
  if (!options.negatives_path.empty()) {
    negatives = Text::load(options.negatives_path, context);
    files.push_back(parse_records(*negatives, options, context));
    label_all(files.front(), Label::positive);
    label_all(files.back(), Label::negative);
  }
  Sample sample = sample_from(files, options, context);
  context.inform(reading_of(files[0], sample, 0));
  if (negatives) context.inform(reading_of(files[1], sample, files[0].rows.size()));
  check_symbols(sample, options.expected, options.split_is_given(), context);
  if (options.majority_vote) return majority_vote(sample, context);
  return sample;
}

Sample read_sample(const std::string& path, const ReadOptions& options, const Context& context) {
  return parse_sample(Text::load(path, context), options, context);
}

void check_symbols(const Sample& sample, const Expected& expected, bool sure,
                   const Context& context) {
  const std::vector<Symbol> places = sample.alphabet().places_in(expected.alphabet);
  if (expected.alphabet.size() == 0 || !std::ranges::contains(places, kNoSymbol)) return;
  const auto is_new = [&](Symbol symbol) { return places[symbol] == kNoSymbol; };
  std::size_t strings = 0;
  std::size_t symbols = 0;
  std::string first;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const std::size_t count = std::ranges::count_if(sample[row], is_new);
    symbols += count;
    if (count == 0 || strings++ > 0) continue;
    first = fmt::format(
        "{}: {} has never seen the symbol {}", sample.where(row), expected.owner,
        quoted_excerpt(sample.alphabet().text(*std::ranges::find_if(sample[row], is_new))));
  }
  if (!sure && symbols * 2 > sample.strings().symbols().size()) {
    throw InputError(fmt::format(
        "{}, nor most of the others, when they are read as {}; its own are such as {}. Say what "
        "the symbols "
        "are with ‹split› or ‹separator›, or where they are with ‹input-format› or ‹string-column›",
        first, sample.origin().splitting.text(), quoted_excerpt(expected.alphabet.texts().back())));
  }
  if (strings == 0) return;
  context.note(
      fmt::format("{}; {} of {} strings hold a new symbol{}", first, strings, sample.size(),
                  !expected.rejects_new_symbols                 ? ""
                  : expected.labelling.binary()                 ? " and are rejected"
                  : expected.labelling.traces() == Traces::none ? " and get the commonest class"
                                                                : ", and ? from there on"));
}

RowsAndColumns read_rows_and_columns(const std::string& rows, const std::string& columns,
                                     const ReadOptions& options, const Context& context) {
  const auto load = [&](const std::string& name, ReadOptions& own) {
    return Text::load(take_second_file(take_read_options(name, own), own), context);
  };
  ReadOptions of_columns = options;
  of_columns.labels_path = of_columns.negatives_path = "";
  ReadOptions of_rows = of_columns;

  const Text column_text = load(columns, of_columns);
  const Text row_text = load(rows, of_rows);
  const bool same = row_text.name() == column_text.name();
  if (options.labelled_elsewhere()) {
    const bool for_columns = !of_columns.labelled_elsewhere() &&
                             (same || of_rows.labelled_elsewhere() ||
                              second_file_is_for_columns(row_text, column_text, options));
    for (ReadOptions* owner : {for_columns ? &of_columns : &of_rows,
                               same && !of_rows.labelled_elsewhere() ? &of_rows : nullptr}) {
      if (owner == nullptr) continue;
      owner->labels_path = options.labels_path;
      owner->negatives_path = options.negatives_path;
    }
  }
  RowsAndColumns both{{}, parse_sample(column_text, of_columns, context)};
  of_rows.expected = expected_by(both.columns, column_text.name());
  both.rows = parse_sample(row_text, of_rows, context);
  return both;
}

}  // namespace nerode
