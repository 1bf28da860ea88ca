#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "formats/label_reader.hpp"
#include "formats/parsers.hpp"

namespace nerode {
namespace {

struct AbbadingoHeader {
  std::size_t strings = 0;
  std::size_t symbols = 0;
};

/// Some tools add a third number, which we have no use for.
std::optional<AbbadingoHeader> parse_abbadingo_header(std::string_view line) {
  const auto strings = parse_count(take_token(line));
  const auto symbols = parse_count(take_token(line));
  line = trimmed(line);
  if (!strings || !symbols || (!line.empty() && !parse_count(line))) return std::nullopt;
  return AbbadingoHeader{*strings, *symbols};
}

/// The length that the row states, if it has a label and that many symbols.
std::optional<std::size_t> confirmed_length(std::string_view row) {
  const std::string_view label = take_token(row);
  if (!parse_label(label) && !(label.size() == 1 && parse_count(label))) return std::nullopt;
  const auto length = parse_count(take_token(row));
  return length == count_tokens(row) ? length : std::nullopt;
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
                          "cut short",
                          promised, found));
  }
  if (found > promised) {
    context.note(text.about(line, fmt::format("the header promises {} strings, and {} follow; all "
                                              "are read",
                                              promised, found)));
  }
}

}  // namespace

bool looks_like_abbadingo(const Text& text) {
  Lines lines(text.contents());
  if (!next_abbadingo_line(lines)) return false;
  const auto header = parse_abbadingo_header(lines.line());
  const bool spaced_header = lines.line().find(' ') != std::string_view::npos;
  std::size_t rows = 0;
  std::size_t confirmed = 0;
  std::size_t longest = 0;
  for (; rows < kLinesProbed && next_abbadingo_line(lines); ++rows) {
    const auto length = confirmed_length(lines.line());
    confirmed += length ? 1 : 0;
    longest = std::max(longest, length.value_or(0));
  }
  // Lines of the tokens 0 and 1 can pass for rows of length 0 and 1, and for a header.
  const bool sure_header = header && spaced_header && header->symbols > 0 &&
                           (header->strings == rows || header->symbols > 1);
  if (rows == 0) return header && spaced_header && header->strings > 1 && header->symbols > 1;
  if (header) return confirmed * 2 >= rows && (longest > 1 || sure_header);
  return confirmed * 2 > rows && confirmed > 2 && longest > 1;
}

Records parse_abbadingo(const Text& text, const ReadOptions& options, const Context& context) {
  Records records;
  records.split = Split::tokens;
  Lines lines(text.contents());
  if (!next_abbadingo_line(lines)) return records;
  const std::size_t header_line = lines.number();
  const auto header = parse_abbadingo_header(lines.line());
  if (!header) {
    text.fail(header_line, "an Abbadingo file starts with its numbers of strings and of symbols");
  }
  if (header->symbols > kMaxSymbols) {
    text.fail(header_line,
              fmt::format("{} symbols; the limit is {}", header->symbols, kMaxSymbols));
  }
  records.declared_symbols = header->symbols;
  records.rows.reserve(std::min(header->strings, text.contents().size() / 4));

  LabelReader labels(text, options.positive_label);
  while (next_abbadingo_line(lines)) {
    std::string_view row = lines.line();
    const std::string_view label = take_token(row);
    const std::string_view length = take_token(row);
    if (const std::size_t found = count_tokens(row); parse_count(length) != found) {
      const bool last = !Lines(lines).next_filled();
      text.fail(lines.number(), fmt::format("the row gives its length as {} and holds {} symbols{}",
                                            quoted_excerpt(length), found,
                                            last ? "; the file looks cut short" : ""));
    }
    records.add(row, lines.number(),
                label == "-1" ? Label::unknown : labels.read(label, lines.number()));
  }
  labels.check();
  check_string_count(text, header_line, header->strings, records.rows.size(), context);
  return records;
}

}  // namespace nerode
