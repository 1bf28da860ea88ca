// Tells a file's format. table_layout.cpp finds a table's columns, find_splitting.cpp the symbols.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/find_splitting.hpp"
#include "formats/other_formats.hpp"
#include "formats/parsers.hpp"
#include "formats/table_layout.hpp"
#include "formats/table_probe.hpp"

namespace nerode {
namespace {

bool is_fasta(Texts lines, const Expected& expected) {
  const auto is_header = [](std::string_view line) { return line[0] == '>'; };
  const auto is_markup = [&](auto line) { return !is_header(line) && holds_any(line, "><"); };
  const auto is_row = [](auto line) { return holds_any(line, ",;\t"); };
  return !std::ranges::all_of(lines, is_header) && is_header(lines[0]) &&
         !is_spelled(lines[0], expected) && std::ranges::none_of(lines, is_markup) &&
         !std::ranges::all_of(lines, is_row);
}

bool is_fastq(Texts lines) {
  return lines.size() > 3 && lines[0][0] == '@' && lines[2][0] == '+' &&
         lines[1].size() == lines[3].size();
}

/// How many rows give their own length: after a label in Abbadingo, and first in PAutomaC. None if
/// the file is not of that format.
std::optional<std::size_t> counted_rows(const Text& text, InputFormat format,
                                        const ReadOptions& options) {
  const std::vector<std::string_view> lines = first_lines(text, "#");
  if (lines.empty() || options.header) return std::nullopt;
  const bool labelled = format == InputFormat::abbadingo;
  const auto header = parse_counted_header(lines[0]);
  std::size_t confirmed = 0;
  std::size_t longest = 0;
  for (std::string_view row : Texts(lines).subspan(1)) {
    const bool opens = (labelled && parse_label(take_token(row))) || header;
    const auto length = parse_count(take_token(row));
    if (!opens || length != count_tokens(row)) continue;
    ++confirmed;
    longest = std::max(longest, *length);
  }
  const std::size_t rows = lines.size() - 1;
  if (confirmed > (header ? 7 : 2) && confirmed * 2 > rows && longest > 1) return confirmed;
  if (!header) return std::nullopt;

  // A few short lines of numbers can pass for such a file by chance.
  const bool exact = header->strings == rows && confirmed == rows && header->symbols * rows > 1;
  const bool has_model =
      options.expected.alphabet.size() > 0 && options.label_use != LabelUse::needed;
  if (has_model && misfits({lines.data(), 1}, {Split::tokens}, options.expected.alphabet) == 0) {
    if (!exact) return std::nullopt;
    text.fail(
        1,
        fmt::format("this could be a header or a string; say which with ‹input-format {}› or lines",
                    labelled ? "abbadingo" : "pautomac"));
  }
  const bool cut_short = rows == 0 && !has_model && header->strings > 1 && header->symbols > 1;
  const bool mostly = labelled && confirmed * 2 >= rows && longest > 1;
  return exact || cut_short || mostly ? std::optional(confirmed) : std::nullopt;
}

/// A digit may be the number of a class.
bool may_be_label(std::string_view token, const ReadOptions& options) {
  return is_known_label(token, options) || (token.size() == 1 && parse_count(token));
}

/// What the tokens at one end of the lines suggest. Signs, or a label beside one run of characters,
/// are surely labels. Other words for labels might be symbols, though they stand nowhere else.
enum class LineEnd { symbols, labels, either };

LineEnd line_end(Texts lines, bool last, const ReadOptions& options) {
  std::set<std::string_view> labels;
  std::vector<std::string_view> strings;
  std::vector<std::string_view> whole;
  for (const std::string_view line : lines) {
    std::string_view string = line;
    const std::string_view label = take_label(string, last, options.separator);
    if (!may_be_label(label, options)) continue;  // A few may be slips, which the parser names.
    labels.insert(label);
    strings.push_back(string);
    whole.push_back(line);
  }
  const auto is_sign = [](std::string_view token) {
    return token.find_first_not_of("+-? ") == token.npos;
  };
  const auto holds_label = [&](std::string_view string) {
    while (!string.empty()) {
      if (labels.contains(take_token(string, options.separator))) return true;
    }
    return false;
  };
  const auto is_run = [](std::string_view string) {
    return !string.empty() && !parse_label(string);
  };
  const bool signs =
      !last && std::ranges::all_of(labels, is_sign) && !std::ranges::all_of(strings, is_sign);
  const bool runs = std::ranges::none_of(strings, holds_blank) &&
                    std::ranges::count_if(strings, is_run) * 2 >= std::ssize(lines);
  const bool apart =
      labels.size() > 1 &&
      std::ranges::all_of(labels, [&](auto label) { return is_known_label(label, options); }) &&
      std::ranges::none_of(strings, holds_label) && std::ranges::any_of(strings, is_run);
  if (whole.size() * 4 < lines.size() * 3 || whole.empty() || !(signs || runs || apart))
    return LineEnd::symbols;
  // To a model that knows them, they are symbols.
  if (options.label_use != LabelUse::needed && options.expected.alphabet.size() > 0) {
    if (misfits(whole, options.expected) > misfits(strings, options.expected))
      return LineEnd::labels;
    return signs ? LineEnd::either : LineEnd::symbols;
  }
  if (signs || runs) return LineEnd::labels;
  return options.labelled_elsewhere() ? LineEnd::symbols : LineEnd::either;
}

InputFormat marked_format(const Text& text, Texts lines, const ReadOptions& options) {
  refuse_other_text_formats(text);
  if (options.names_columns()) return InputFormat::table;
  if (is_fasta(first_lines(text, ";"), options.expected)) return InputFormat::fasta;
  if (is_fastq(lines)) return InputFormat::fastq;
  const auto labelled = counted_rows(text, InputFormat::abbadingo, options);
  if (counted_rows(text, InputFormat::pautomac, options) > labelled) return InputFormat::pautomac;
  return labelled ? InputFormat::abbadingo : InputFormat::automatic;
}

}  // namespace

Layout find_layout(const Text& text, const ReadOptions& options, const Context& context) {
  const std::vector<std::string_view> lines = first_lines(text);
  const bool given = options.format != InputFormat::automatic;
  const InputFormat format = given ? options.format : marked_format(text, lines, options);
  const std::size_t first_line = options.header == true ? 2 : 1;
  if (format == InputFormat::lines) return {.first_line = first_line};
  if (format == InputFormat::stamina) {
    return stamina_layout(line_end(lines, false, options) == LineEnd::symbols &&
                              line_end(lines, true, options) != LineEnd::symbols,
                          first_line);
  }
  if (format != InputFormat::automatic && format != InputFormat::table) {
    return {.format = format, .splitting = splitting_of_format(format, lines, options)};
  }

  const char delimiter = find_delimiter(text, lines, options);
  for (const bool last : {false, true}) {
    if (delimiter != kNoDelimiter || format == InputFormat::table) break;
    const LineEnd end = line_end(lines, last, options);
    if (end == LineEnd::symbols) continue;
    const std::string doubt =
        text.about(0, fmt::format("the {} token of each line could be its label or a symbol",
                                  last ? "last" : "first"));
    if (end == LineEnd::either && options.label_use != LabelUse::needed) {
      throw InputError(doubt + "; say which with ‹input-format stamina› or lines");
    }
    if (end == LineEnd::either)
      context.note(doubt + "; it is taken for the label unless ‹input-format› is lines");
    std::string_view first = lines[0];
    if (!options.header && options.label_use == LabelUse::ignored &&
        !may_be_label(take_label(first, last, options.separator), options)) {
      text.fail(1, "this could be a header or data; say which with ‹header yes› or ‹header no›");
    }
    return stamina_layout(last, first_line);
  }
  return find_table_layout(text, delimiter, format == InputFormat::table, options, context);
}

}  // namespace nerode
