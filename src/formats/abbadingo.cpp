#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "formats/parsers.hpp"

namespace nerode {
namespace {

/// Of "50" or "50:attributes", and whether it declares any.
std::pair<std::optional<std::size_t>, bool> parse_header_count(std::string_view field) {
  const std::size_t colon = std::min(field.find(':'), field.size());
  return {parse_count(field.substr(0, colon)), field.size() > colon && field.substr(colon) != ":0"};
}

std::string_view without_attributes(std::string_view token) {
  return token.substr(0, token.find(':'));
}

bool next_abbadingo_line(Lines& lines) {
  while (lines.next_filled()) {
    if (trimmed(lines.line()).front() != '#') return true;
  }
  return false;
}

void check_string_count(const Text& text, std::size_t line, std::size_t promised, std::size_t found,
                        const Context& context) {
  if (found < promised) {
    text.fail(line,
              fmt::format("the header promises {} strings, and only {} follow; the file looks "
                          "cut short. If the line is a string, pass ‹input-format lines›",
                          promised, found));
  }
  if (found > promised) {
    context.note(text.about(line, fmt::format("the header promises {} strings, and {} follow; all "
                                              "are read",
                                              promised, found)));
  }
}

}  // namespace

// Some tools add a third number, which we have no use for.
std::optional<CountedHeader> parse_counted_header(std::string_view line) {
  const auto [strings, label_attributes] = parse_header_count(take_token(line));
  const auto [symbols, symbol_attributes] = parse_header_count(take_token(line));
  line = trimmed(line);
  if (!strings || !symbols || (!line.empty() && !parse_count(line))) return std::nullopt;
  return CountedHeader{*strings, *symbols, label_attributes, symbol_attributes};
}

void parse_counted(const Text& text, LabelReader& labels, const Context& context,
                   Records& records) {
  const bool labelled = records.layout.format == InputFormat::abbadingo;
  Lines lines(text.contents());
  if (!next_abbadingo_line(lines)) return;
  const std::size_t header_line = lines.number();
  const auto header = parse_counted_header(lines.line());
  if (!header) {
    text.fail(
        header_line,
        "a file whose rows give their lengths starts with its numbers of strings and of symbols");
  }
  if (header->symbols > kMaxSymbols) {
    text.fail(header_line,
              fmt::format("{} symbols; the limit is {}", header->symbols, kMaxSymbols));
  }
  if (header->label_attributes || header->symbol_attributes) {
    context.note(text.about(header_line, "the attributes that the header declares are left out"));
  }
  records.declared_symbols = header->symbols;
  records.rows.reserve(std::min(header->strings, text.contents().size() / 2));

  while (next_abbadingo_line(lines)) {
    std::string_view row = lines.line();
    std::string_view label = labelled ? take_token(row) : "-1";
    std::string_view length = take_token(row);
    if (header->label_attributes) {
      label = without_attributes(label);
      length = without_attributes(length);
    }
    if (const std::size_t found = count_tokens(row); parse_count(length) != found) {
      const bool last = !Lines(lines).next_filled();
      text.fail(lines.number(), fmt::format("the row gives its length as {} and holds {} symbols{}",
                                            quoted_excerpt(length), found,
                                            last ? "; the file looks cut short" : ""));
    }
    if (header->symbol_attributes) {
      std::string& bare = records.rewritten.emplace_back();
      while (!row.empty()) bare.append(without_attributes(take_token(row))) += ' ';
      row = bare;
    }
    records.add(row, lines.number(),
                label == "-1" ? Label::unknown : labels.read(label, lines.number()));
  }
  check_string_count(text, header_line, header->strings, records.rows.size(), context);
}

}  // namespace nerode
