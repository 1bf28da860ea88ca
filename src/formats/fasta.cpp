#include <algorithm>
#include <array>
#include <set>

#include "formats/parsers.hpp"
#include "formats/table_probe.hpp"

namespace nerode {
namespace {

bool next_fasta_line(Lines& lines) {
  while (lines.next_filled()) {
    if (lines.line().front() != ';') return true;
  }
  return false;
}

/// Headers are names, unless all are labels or most are and they repeat: ">1", ">2" only count.
/// A few names that repeat throughout are classes.
bool headers_are_labels(std::span<const std::string_view> headers, const ReadOptions& options) {
  std::set<std::string_view> names;
  for (auto header = headers.begin(); header != headers.end() && names.size() <= kMaxClasses;
       ++header)
    names.insert(*header);
  if (names.size() > 1 && names.size() <= kMaxClasses && names.size() * 3 <= headers.size())
    return true;
  const auto probed = headers.first(std::min(headers.size(), kLinesProbed));
  const auto is_label = [&](std::string_view header) { return is_known_label(header, options); };
  const std::size_t labels = std::ranges::count_if(probed, is_label);
  const std::set<std::string_view> distinct(probed.begin(), probed.end());
  return labels == probed.size() || (labels * 3 > probed.size() && distinct.size() < probed.size());
}

using Headers = std::vector<std::string_view>;

Headers parse_fasta(const Text& text, Records& records) {
  const bool tokens = records.layout.splitting.split == Split::tokens;
  std::string& joined = records.rewritten.emplace_back();
  joined.reserve(text.contents().size() + 1);  // So it never moves.
  Headers headers;
  for (Lines lines(text.contents()); next_fasta_line(lines);) {
    std::string_view line = trimmed(lines.line());
    if (line.front() == '>') {
      headers.push_back(trimmed(line.substr(1)));
      records.add(std::string_view(joined).substr(joined.size()), lines.number());
      continue;
    }
    if (headers.empty()) text.fail(lines.number(), "a FASTA record starts with a '>' line");
    if (!tokens && holds_blank(line)) {
      while (!line.empty()) joined.append(take_token(line));
    }
    joined.append(line).append(tokens ? 1 : 0, ' ');
    std::string_view& sequence = records.rows.back().text;
    sequence = {sequence.data(), joined.data() + joined.size()};
  }
  return headers;
}

Headers parse_fastq(const Text& text, Records& records) {
  Headers headers;
  for (Lines lines(text.contents()); lines.next_filled();) {
    const std::size_t first = lines.number();
    std::array<std::string_view, 4> read = {trimmed(lines.line())};
    for (std::size_t part = 1; part < read.size() && lines.next(); ++part)
      read[part] = trimmed(lines.line());
    if (read[0][0] != '@' || !read[2].starts_with('+') || read[1].size() != read[3].size()) {
      text.fail(first,
                "a FASTQ record has four lines: '@' and a name, the bases, '+', and a quality for "
                "each base");
    }
    headers.push_back(trimmed(read[0].substr(1)));
    records.add(read[1], first);
  }
  return headers;
}

}  // namespace

void parse_sequences(const Text& text, const ReadOptions& options, LabelReader& labels,
                     Records& records) {
  const Headers headers = records.layout.format == InputFormat::fasta ? parse_fasta(text, records)
                                                                      : parse_fastq(text, records);
  if (options.labelled_elsewhere() ||
      (options.positive_label.empty() && !headers_are_labels(headers, options)))
    return;
  for (std::size_t i = 0; i < headers.size(); ++i) {
    records.rows[i].label = labels.read(headers[i], records.rows[i].line);
  }
}

}  // namespace nerode
