#include <algorithm>
#include <set>

#include "formats/label_reader.hpp"
#include "formats/parsers.hpp"

namespace nerode {
namespace {

bool is_lower_case(char character) { return character >= 'a' && character <= 'z'; }

bool next_fasta_line(Lines& lines) {
  while (lines.next_filled()) {
    if (lines.line().front() != ';') return true;
  }
  return false;
}

/// Headers are names, unless all are labels or most are and they repeat: ">1", ">2" only count.
bool headers_are_labels(std::span<const std::string_view> headers) {
  const auto probed = headers.first(std::min(headers.size(), kLinesProbed));
  const auto is_label = [](std::string_view header) { return parse_label(header).has_value(); };
  const std::size_t labels = std::ranges::count_if(probed, is_label);
  const std::set<std::string_view> distinct(probed.begin(), probed.end());
  return labels == probed.size() || (labels * 3 > probed.size() && distinct.size() < probed.size());
}

void label_by_headers(const Text& text, const ReadOptions& options,
                      std::span<const std::string_view> headers, Records& records) {
  if (labelled_elsewhere(options)) return;
  if (options.positive_label.empty() && !headers_are_labels(headers)) return;
  LabelReader labels(text, options.positive_label);
  for (std::size_t i = 0; i < headers.size(); ++i) {
    records.rows[i].label = labels.read(headers[i], records.rows[i].line);
  }
  labels.check();
}

}  // namespace

bool looks_like_fasta(const Text& text) {
  Lines lines(text.contents());
  if (!next_fasta_line(lines) || lines.line().front() != '>') return false;
  bool met_sequence = false;
  for (std::size_t rows = 0; rows < kLinesProbed && next_fasta_line(lines); ++rows) {
    const std::string_view line = trimmed(lines.line());
    if (line.front() == '>') continue;
    if (line.find_first_of("><,;\t") != std::string_view::npos) return false;
    met_sequence = true;
  }
  return met_sequence;
}

Records parse_fasta(const Text& text, const ReadOptions& options) {
  Records records;
  records.split = Split::characters;
  std::string& joined = records.rewritten.emplace_back();
  joined.reserve(text.contents().size());  // So it never moves.
  std::vector<std::string_view> headers;
  for (Lines lines(text.contents()); next_fasta_line(lines);) {
    std::string_view line = trimmed(lines.line());
    if (line.front() == '>') {
      headers.push_back(trimmed(line.substr(1)));
      records.add(std::string_view(joined).substr(joined.size()), lines.number());
      continue;
    }
    if (headers.empty()) text.fail(lines.number(), "a FASTA record starts with a '>' line");
    if (holds_blank(line)) {
      while (!line.empty()) joined.append(take_token(line));
    }
    joined.append(line);
    std::string_view& sequence = records.rows.back().text;
    sequence = {sequence.data(), joined.data() + joined.size()};
  }
  // Lower case marks repeats in a genome; the bases are the same.
  const auto starts_lower = [](const std::string& symbol) { return is_lower_case(symbol[0]); };
  if (!options.keep_case && std::ranges::none_of(options.expected_alphabet.texts(), starts_lower)) {
    for (char& base : joined)
      base = is_lower_case(base) ? static_cast<char>(base - 'a' + 'A') : base;
  }
  label_by_headers(text, options, headers, records);
  return records;
}

}  // namespace nerode
