// Tells a file's format. table_layout.cpp finds a table's columns, find_splitting.cpp the symbols.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/find_splitting.hpp"
#include "formats/label_reader.hpp"
#include "formats/layout.hpp"
#include "formats/other_formats.hpp"
#include "formats/parsers.hpp"
#include "formats/table_layout.hpp"

namespace nerode {
namespace {

using FirstLines = std::span<const std::string_view>;

[[noreturn]] void refuse_ambiguous(const Text& text, std::string_view doubt,
                                   std::string_view format) {
  text.fail(0, fmt::format("{}; say which with --input-format {} or --input-format lines", doubt,
                           format));
}

bool is_fasta(FirstLines lines, const ReadOptions& options) {
  if (lines.empty() || lines[0][0] != '>' || is_spelled(lines[0], options.expected)) return false;
  const auto is_sequence = [](std::string_view line) { return line[0] != '>'; };
  const auto is_markup = [&](auto line) {
    return is_sequence(line) && line.find_first_of("><") != line.npos;
  };
  const auto is_row = [](auto line) { return line.find_first_of(",;\t") != line.npos; };
  return std::ranges::any_of(lines, is_sequence) && std::ranges::none_of(lines, is_markup) &&
         !std::ranges::all_of(lines, is_row);
}

/// Blanks in a sequence of residues only group them. In anything else they part words.
Splitting sequence_splitting(FirstLines lines, const ReadOptions& options) {
  const auto is_words = [](std::string_view line) {
    return line[0] != '>' && holds_blank(line) &&
           line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZacgtun*- \t") !=
               std::string_view::npos;
  };
  const bool words =
      !options.expected.alphabet.characters_only() || std::ranges::any_of(lines, is_words);
  return {options.split != Split::automatic     ? options.split
          : words || !options.separator.empty() ? Split::tokens
                                                : Split::characters,
          options.separator};
}

/// Abbadingo or PAutomaC, if most rows give their own length.
InputFormat counted_format(const Text& text, const ReadOptions& options) {
  const std::vector<std::string_view> lines = first_lines(text, "#");
  if (lines.empty()) return InputFormat::automatic;
  const auto header = parse_counted_header(lines[0]);
  const std::size_t rows = lines.size() - 1;
  std::array<std::size_t, 2> confirmed{};  // With a label first, and without.
  std::array<bool, 2> long_rows{};
  for (std::string_view row : FirstLines(lines).subspan(1)) {
    const bool labelled =
        header || parse_label(std::string_view(row).substr(0, row.find_first_of(" \t")));
    for (const std::size_t form : {1, 0}) {
      const auto length = parse_count(take_token(row));
      if (length != count_tokens(row) || !(form == 0 ? labelled : header.has_value())) continue;
      ++confirmed[form];
      long_rows[form] |= length > 1;
    }
  }
  const std::size_t form = confirmed[1] > confirmed[0] ? 1 : 0;
  const InputFormat format = form == 0 ? InputFormat::abbadingo : InputFormat::pautomac;
  if (confirmed[form] * 2 > rows && confirmed[form] > (header ? 7 : 2) && long_rows[form])
    return format;

  // A few short lines of numbers can pass for such rows by chance.
  if (!header || header->symbols == 0 || confirmed[form] * 2 < rows) return InputFormat::automatic;
  const bool exact = header->strings == rows && confirmed[form] == rows;
  if (is_spelled(lines[0], options.expected) && !options.expected.alphabet.characters_only() &&
      options.label_use != LabelUse::needed) {
    if (exact)
      refuse_ambiguous(text, "the first line could be a header or a string",
                       form == 0 ? "abbadingo" : "pautomac");
    return InputFormat::automatic;
  }
  const bool spaced =
      lines[0].find(' ') != std::string_view::npos && header->strings + header->symbols > 2;
  const bool sure_header = spaced && (exact || (form == 0 && header->symbols > 1));
  const bool lone_string =
      rows == 0 && (options.expected.alphabet.size() > 0 || header->strings < 2);
  return (sure_header && !lone_string) || (long_rows[form] && (form == 0 || exact))
             ? format
             : InputFormat::automatic;
}

/// Lines of StaMinA's own kind: most start with a sign, which is rare elsewhere in them.
bool starts_with_signs(FirstLines lines) {
  const auto is_signed = [](std::string_view line) {
    return line.find_first_of("+-?") == 0 && (line.size() == 1 || line[1] == ' ');
  };
  const auto has_symbols = [&](auto line) {
    return is_signed(line) && line.find_first_not_of("+-? ") != line.npos;
  };
  return std::ranges::count_if(lines, is_signed) * 4 >= std::ssize(lines) * 3 &&
         std::ranges::any_of(lines, has_symbols);
}

/// The labels at one end of the lines, if they stand there and nowhere else. One may be a slip.
std::set<std::string_view> labels_at_end(FirstLines lines, bool last, std::string_view separator) {
  std::set<std::string_view> labels;
  std::set<std::string_view> symbols;
  std::size_t slips = 0;
  for (std::string_view line : lines) {
    const std::string_view label = take_label(line, last, separator);
    parse_label(label) ? void(labels.insert(label)) : void(++slips);
    while (!line.empty()) symbols.insert(take_token(line, separator));
  }
  const bool apart =
      std::ranges::none_of(labels, [&](auto label) { return symbols.contains(label); });
  return labels.size() > 1 && slips * 10 <= lines.size() && slips < 2 && apart && !symbols.empty()
             ? labels
             : std::set<std::string_view>();
}

/// Tokens with a label before or after them, which might also be a token.
std::optional<Layout> labelled_lines(const Text& text, FirstLines lines, const ReadOptions& options,
                                     const Context& context) {
  for (const bool last : {false, true}) {
    const std::set<std::string_view> labels = labels_at_end(lines, last, options.separator);
    const auto is_symbol = [&](auto label) { return is_spelled(label, options.expected); };
    if (labels.empty() || options.labelled_elsewhere() ||
        (options.label_use != LabelUse::needed && std::ranges::any_of(labels, is_symbol))) {
      continue;
    }
    const bool words = std::ranges::any_of(labels, [](auto label) { return label.size() > 2; });
    const bool numbers = std::ranges::all_of(
        lines, [](auto line) { return line.find_first_not_of("0123456789 \t") == line.npos; });
    if ((words || numbers) && options.expected.alphabet.size() == 0) {
      const std::string doubt =
          fmt::format("the {} token of each line, such as '{}', could be its label or a symbol",
                      last ? "last" : "first", *labels.begin());
      if (options.label_use != LabelUse::needed) refuse_ambiguous(text, doubt, "stamina");
      context.note(
          text.about(0, doubt + "; it is taken for the label unless --input-format is lines"));
    }
    return stamina_layout(last);
  }
  return std::nullopt;
}

InputFormat marked_format(const Text& text, FirstLines lines, const ReadOptions& options) {
  refuse_other_text_formats(text);
  if (!options.string_column.empty() || !options.label_column.empty() ||
      !options.id_column.empty()) {
    return InputFormat::table;
  }
  if (is_fasta(first_lines(text, ";"), options)) return InputFormat::fasta;
  if (lines.size() > 3 && lines[0][0] == '@' && lines[2][0] == '+' &&
      lines[1].size() == lines[3].size()) {
    return InputFormat::fastq;
  }
  const InputFormat counted =
      options.header ? InputFormat::automatic : counted_format(text, options);
  if (counted != InputFormat::automatic || !starts_with_signs(lines)) return counted;
  if (options.label_use != LabelUse::needed && mostly_spelled(lines, options.expected)) {
    refuse_ambiguous(text, "the sign that starts each line could be its label or a symbol",
                     "stamina");
  }
  return InputFormat::stamina;
}

}  // namespace

Layout find_layout(const Text& text, const ReadOptions& options, const Context& context) {
  const std::vector<std::string_view> lines = first_lines(text);
  const InputFormat format = options.format == InputFormat::automatic
                                 ? marked_format(text, lines, options)
                                 : options.format;
  switch (format) {
    case InputFormat::abbadingo:
    case InputFormat::pautomac:
      return {.format = format, .splitting = {Split::tokens}};
    case InputFormat::stamina:
      return stamina_layout(labels_at_end(lines, false, options.separator).empty() &&
                            !labels_at_end(lines, true, options.separator).empty());
    case InputFormat::fasta:
      return {.format = format, .splitting = sequence_splitting(lines, options)};
    case InputFormat::fastq:
      return {.format = format, .splitting = {Split::characters}};
    case InputFormat::lines:
      return {.first_line = options.header == true ? 2U : 1U};
    default:
      const char delimiter = find_delimiter(text, lines, options);
      if (delimiter == kNoDelimiter && format != InputFormat::table) {
        if (const auto layout = labelled_lines(text, lines, options, context)) return *layout;
      }
      return find_table_layout(text, delimiter, format == InputFormat::table, options, context);
  }
}

}  // namespace nerode
