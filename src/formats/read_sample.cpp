#include "nerode/formats/read_sample.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/sample_builder.hpp"

namespace nerode {
namespace {

bool looks_like_abbadingo(const Text& text) {
  Lines lines(text.contents());
  if (!lines.next_filled()) return false;
  std::string_view header = lines.line();
  if (!parse_count(take_token(header)) || !parse_count(take_token(header))) return false;
  if (!lines.next_filled()) return false;
  std::string_view row = lines.line();
  take_token(row);
  const auto length = parse_count(take_token(row));
  std::size_t tokens = 0;
  while (!take_token(row).empty()) ++tokens;
  return length == tokens;
}

void read_abbadingo(const Text& text, SampleBuilder& builder, const Context& context) {
  Lines lines(text.contents());
  lines.next_filled();
  std::string_view header = lines.line();
  const std::size_t promised = *parse_count(take_token(header));
  const std::size_t symbols = *parse_count(take_token(header));
  for (std::size_t symbol = 0; symbol < symbols; ++symbol) builder.declare(std::to_string(symbol));
  while (lines.next_filled()) {
    std::string_view row = lines.line();
    const std::string_view label = take_token(row);
    if (label != "0" && label != "1" && label != "-1") {
      text.fail(lines.number(), fmt::format("'{}' is not a label", label));
    }
    const auto length = parse_count(take_token(row));
    if (length != builder.add_tokens(row)) {
      text.fail(lines.number(), "the length does not match the number of symbols");
    }
    builder.end_string(label == "-1" ? Label::unknown : label_of(label == "1"), lines.number());
  }
  const std::string counts =
      fmt::format("the header promises {} strings, and {} follow", promised, builder.size());
  if (builder.size() < promised) text.fail(1, counts);
  if (builder.size() > promised) context.note(text.about(1, counts));
}

void read_lines(const Text& text, Split split, SampleBuilder& builder) {
  const bool tokens = split == Split::automatic ? text.contents().find(' ') != std::string::npos
                                                : split == Split::tokens;
  for (Lines lines(text.contents()); lines.next();) {
    tokens ? builder.add_tokens(lines.line()) : builder.add_characters(lines.line());
    builder.end_string(Label::unknown, lines.number());
  }
}

}  // namespace

Sample read_sample(const std::string& path, const ReadOptions& options, const Context& context) {
  const Text text = Text::load(path);
  SampleBuilder builder;
  builder.start_file(text);
  if (looks_like_abbadingo(text)) {
    read_abbadingo(text, builder, context);
  } else {
    read_lines(text, options.split, builder);
  }
  if (builder.size() == 0) text.fail(0, "it holds no strings");
  return std::move(builder).finish();
}

}  // namespace nerode
