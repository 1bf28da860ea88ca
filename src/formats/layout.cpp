#include "formats/layout.hpp"

#include <fmt/format.h>

#include <array>

namespace nerode {

std::string Layout::text() const {
  constexpr std::array<std::string_view, 8> kFormatNames = {
      "",      "Abbadingo",         "PAutomaC", "labelled lines",
      "table", "one string a line", "FASTA",    "FASTQ"};
  std::string text(kFormatNames.at(static_cast<std::size_t>(format)));
  if (delimiter != kNoDelimiter)
    text += delimiter == '\t' ? " with tabs" : fmt::format(" with '{}'", delimiter);
  if (first_line > 1) text += fmt::format(" below line {}", first_line - 1);
  const auto add_column = [&](std::string_view what, std::optional<std::size_t> column) {
    if (!column || width == 1) return;
    text += fmt::format(", {} in column {}", what, *column + 1);
    if (*column < header.size()) text += ' ' + quoted_excerpt(header[*column]);
  };
  add_column("ids", id_column);
  add_column(id_column ? "events" : "strings", string_column);
  add_column("labels", label_column);
  add_column("outputs", output_column);
  return fmt::format("{}; {}{}", text, lists ? "lists of " : "", splitting.text());
}

}  // namespace nerode
