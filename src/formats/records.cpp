#include "formats/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "formats/find_splitting.hpp"
#include "formats/symbol_table.hpp"
#include "formats/text.hpp"
#include "formats/trace_outputs.hpp"

namespace nerode {
namespace {

/// A mark such as "ε" spells the empty string if it stands only ever alone.
void clear_empty_marks(std::span<Records> files, const Alphabet& expected, const Context& context) {
  constexpr std::array<std::string_view, 8> kMarks = {"ε",    "ϵ",     "λ",         "Λ",
                                                      "\"\"", "<eps>", "<epsilon>", "<empty>"};
  std::array<std::vector<Record*>, kMarks.size()> alone;
  std::array<std::string, kMarks.size()> first_place;
  for (Records& records : files) {
    if (records.layout.splitting.split != Split::automatic) continue;
    for (Record& row : records.rows) {
      const std::string_view text = trimmed(row.text);
      if (text.empty() || (text[0] != '<' && text[0] != '"' && (text[0] & 0x80) == 0)) continue;
      const std::size_t mark = std::ranges::find(kMarks, text) - kMarks.begin();
      if (mark == kMarks.size()) continue;
      if (alone[mark].empty()) first_place[mark] = records.where(row);
      alone[mark].push_back(&row);
    }
  }
  for (std::size_t mark = 0; mark < kMarks.size(); ++mark) {
    if (alone[mark].empty()) continue;
    const std::string_view symbol = kMarks[mark] == "\"\"" ? "\"" : kMarks[mark];
    const auto uses_as_symbol = [&](const Record& row) {
      return trimmed(row.text) != kMarks[mark] && row.text.contains(symbol);
    };
    const auto file_uses = [&](const Records& records) {
      return std::ranges::any_of(records.rows, uses_as_symbol);
    };
    if (expected.find(symbol) != kNoSymbol || std::ranges::any_of(files, file_uses)) continue;
    for (Record* row : alone[mark]) row->text = {};
    context.note(
        fmt::format("{}: {} is read as the empty string", first_place[mark], kMarks[mark]));
  }
}

/// A header's size k stands for the symbols 0 to k - 1, unless the file names its symbols
/// otherwise.
void declare_numbers(const Records& records, SymbolTable& table, const Context& context) {
  const std::size_t size = records.declared_symbols;
  const auto is_declared = [&](const std::string& text) {
    const auto number = parse_count(text);
    return number && *number < size && std::to_string(*number) == text;
  };
  if (std::ranges::all_of(table.texts(), is_declared)) {
    for (std::size_t number = 0; number < size; ++number) table.symbol_of(std::to_string(number));
  } else if (table.texts().size() > size) {
    context.note(fmt::format("{}: the header promises {} symbols, and {} occur", records.file, size,
                             table.texts().size()));
  }
}

Splitting splitting_of_rows(const Layout& layout) {
  if (layout.lists) return {Split::tokens, std::string(kBetweenTokens)};
  return layout.splitting;
}

/// Lower case marks repeats in a genome; the bases are the same.
std::optional<bool> upper_case_for(std::span<const Records> files, const ReadOptions& options) {
  const auto is_sequences = [](const Records& records) {
    return records.layout.format == InputFormat::fasta ||
           records.layout.format == InputFormat::fastq;
  };
  if (options.keep_case) return false;
  const Expected& expected = options.expected;
  if (expected.splitting.upper_case || std::ranges::none_of(files, is_sequences))
    return expected.splitting.upper_case;
  return std::ranges::all_of(expected.alphabet.texts(),
                             [](const std::string& text) { return upper_cased(text) == text; });
}

/// The first rows usually hold every symbol. Numbered in order now, they need no renumbering later.
SymbolTable table_of_first_rows(const Records& records) {
  const Splitting splitting = splitting_of_rows(records.layout);
  SymbolTable met;
  std::size_t bytes = 0;
  for (const Record& row : records.rows) {
    bytes += row.text.size() + 1;
    if (bytes > 4096 || records.layout.id_column) break;
    met.split(splitting.split == Split::tokens ? row.text : trimmed(row.text), splitting);
  }
  const Alphabet alphabet(met.texts());
  SymbolTable table;
  for (const std::string& text : alphabet.texts()) table.symbol_of(text);
  return table;
}

void add_texts(const Records& records, bool padding_counts, SymbolTable& table, Strings& strings) {
  const Splitting splitting = splitting_of_rows(records.layout);
  const bool as_typed = padding_counts || splitting.split == Split::tokens;
  for (const Record& row : records.rows) {
    records.at(row, [&] {
      strings.push_back(table.split(as_typed ? row.text : trimmed(row.text), splitting));
    });
  }
}

void add_events(const Records& records, SymbolTable& table, Strings& strings) {
  std::vector<Symbol> places;
  for (const std::string& text : records.events.table.texts())
    places.push_back(table.symbol_of(text));
  for (const std::vector<Symbol>& events :
       std::span(records.events.rows).first(records.rows.size())) {
    for (const Symbol event : events) strings.push_symbol(places[event]);
    strings.end_word();
  }
}

void note_combining_accents(const Records& records, const Alphabet& alphabet,
                            const Context& context) {
  const auto is_accent = [](const std::string& text) {
    return text >= "\u0300" && text < "\u0370";
  };
  if (std::ranges::none_of(alphabet.texts(), is_accent)) return;
  context.note(fmt::format(
      "{}: an accent is stored apart from its letter, and counts as a symbol of its own; "
      "normalise the text to NFC to make them one",
      records.file));
}

/// Short symbols often differ in case on purpose, and words seldom.
void note_lookalike_words(const Records& records, const Alphabet& alphabet,
                          const Context& context) {
  std::unordered_map<std::string, std::string_view> spellings;
  for (const std::string& text : alphabet.texts()) {
    const std::string word = upper_cased(text.substr(0, text.find_last_not_of(".,;") + 1));
    const auto [known, added] = spellings.try_emplace(word, text);
    if (added || word.size() < 3) continue;
    return context.note(
        fmt::format("{}: {} and {} count as two symbols; spell them alike if they are one",
                    records.file, quoted_excerpt(known->second), quoted_excerpt(text)));
  }
}

}  // namespace

std::vector<std::string_view> Records::first_texts() const {
  std::vector<std::string_view> texts;
  for (auto row = rows.begin(); row != rows.end() && texts.size() < kLinesProbed; ++row) {
    if (const std::string_view text = trimmed(row->text); !text.empty()) texts.push_back(text);
  }
  return texts;
}

Sample sample_from(std::span<Records> files, const ReadOptions& options, const Context& context) {
  clear_empty_marks(files, options.expected.alphabet, context);
  const Splitting found = find_splitting(files, options, context);
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (Records& records : files) {
    Splitting& own = records.layout.splitting;
    if (own.split == Split::automatic) own = found;
    if (own.split == Split::characters) own.upper_case = upper_case_for(files, options);
    count += records.rows.size();
    for (const Record& row : records.rows) bytes += row.text.size() + 1;
  }
  const bool padding_counts =
      options.split == Split::characters || options.expected.alphabet.find(" ") != kNoSymbol;
  Origin origin{.splitting = files[0].layout.splitting};
  origin.places.reserve(count);
  Strings strings;
  strings.reserve(count, origin.splitting.split == Split::tokens ? bytes / 2 : bytes);
  std::vector<Label> labels;
  labels.reserve(count);

  SymbolTable table = table_of_first_rows(files.front());
  for (const Records& records : files) {
    const auto file = static_cast<std::uint32_t>(origin.files.size());
    origin.files.push_back(records.file);
    if (records.layout.id_column) {
      naming(records.file, [&] { add_events(records, table, strings); });
    } else {
      add_texts(records, padding_counts, table, strings);
    }
    for (const Record& row : records.rows) {
      labels.push_back(row.label);
      origin.places.push_back({file, row.line});
    }
    if (records.declared_symbols > 0) declare_numbers(records, table, context);
  }
  Alphabet alphabet = table.put_in_order(strings, origin.splitting.upper_case == true);
  note_combining_accents(files.front(), alphabet, context);
  note_lookalike_words(files.front(), alphabet, context);
  Labelling labelling = files[0].labelling;
  if (!files[0].outputs.empty() || !files[0].event_outputs.rows.empty())
    std::tie(labelling, labels) = split_outputs(files[0], strings);
  return {std::move(alphabet), std::move(strings), std::move(labels), std::move(origin),
          std::move(labelling)};
}

}  // namespace nerode
