#include "formats/records.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "formats/symbol_table.hpp"
#include "formats/text.hpp"

namespace nerode {
namespace {

std::string place_of(const Records& records, const Record& row) {
  return fmt::format("{}:{}", records.file, row.line);
}

Split split_for(const Alphabet& alphabet) {
  for (const std::string& text : alphabet.texts()) {
    if (holds_blank(text)) return Split::characters;
    if (utf8::unchecked::distance(text.begin(), text.end()) > 1) return Split::tokens;
  }
  return Split::automatic;
}

/// How many of the strings without a space are a token of some string with one.
std::size_t count_lone_tokens(std::span<const Records> files) {
  std::unordered_set<std::string_view> tokens;
  std::vector<std::string_view> lone;
  for (const Records& records : files) {
    for (const Record& row : records.rows) {
      std::string_view text = trimmed(row.text);
      if (holds_blank(text)) {
        while (!text.empty()) tokens.insert(take_token(text));
      } else if (text.size() > 1) {
        lone.push_back(text);
      }
    }
  }
  return std::ranges::count_if(lone, [&](std::string_view text) { return tokens.contains(text); });
}

/// One stray space must not turn every other string into a single token.
Split split_by_spaces(std::span<const Records> files) {
  std::size_t spaced = 0;
  std::size_t unspaced = 0;
  std::string first_spaced;
  for (const Records& records : files) {
    for (const Record& row : records.rows) {
      const std::string_view text = trimmed(row.text);
      if (!holds_blank(text)) {
        unspaced += text.size() > 1 ? 1 : 0;
      } else if (spaced++ == 0) {
        first_spaced = place_of(records, row);
      }
    }
  }
  if (spaced == 0) return Split::characters;
  if (spaced * 2 >= unspaced || count_lone_tokens(files) * 4 >= unspaced * 3) return Split::tokens;
  throw InputError(
      fmt::format("{}: this string holds a space, and most hold none; remove it, or say what the "
                  "symbols are with --split characters or --split tokens",
                  first_spaced));
}

/// The split that something other than the strings themselves settles, if any.
Split given_split(std::span<const Records> files, const ReadOptions& options) {
  if (options.split != Split::automatic) return options.split;
  if (files.front().split != Split::automatic) return files.front().split;
  return split_for(options.expected_alphabet);
}

/// A mark such as "ε" spells the empty string if it stands only ever alone.
void clear_empty_marks(std::span<Records> files, const Alphabet& expected, const Context& context) {
  constexpr std::array<std::string_view, 8> kMarks = {"ε",    "ϵ",     "λ",         "Λ",
                                                      "\"\"", "<eps>", "<epsilon>", "<empty>"};
  std::array<std::vector<Record*>, kMarks.size()> alone;
  std::array<std::string, kMarks.size()> first_place;
  for (Records& records : files) {
    for (Record& row : records.rows) {
      const std::string_view text = trimmed(row.text);
      if (text.empty() || (text[0] != '<' && text[0] != '"' && (text[0] & 0x80) == 0)) continue;
      const std::size_t mark = std::ranges::find(kMarks, text) - kMarks.begin();
      if (mark == kMarks.size()) continue;
      if (alone[mark].empty()) first_place[mark] = place_of(records, row);
      alone[mark].push_back(&row);
    }
  }
  for (std::size_t mark = 0; mark < kMarks.size(); ++mark) {
    if (alone[mark].empty()) continue;
    const std::string_view symbol = kMarks[mark] == "\"\"" ? "\"" : kMarks[mark];
    const auto uses_as_symbol = [&](const Record& row) {
      return trimmed(row.text) != kMarks[mark] && row.text.find(symbol) != std::string_view::npos;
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

/// The first rows usually hold every symbol. Numbered in order now, they need no renumbering later.
SymbolTable table_of_first_rows(const Records& records, bool tokens) {
  SymbolTable met;
  std::size_t bytes = 0;
  for (const Record& row : records.rows) {
    bytes += row.text.size() + 1;
    if (bytes > 4096) break;
    tokens ? met.split_tokens(row.text) : met.split_characters(trimmed(row.text));
  }
  const Alphabet alphabet(met.texts());
  SymbolTable table;
  for (const std::string& text : alphabet.texts()) table.symbol_of(text);
  return table;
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

}  // namespace

Sample sample_from(std::span<Records> files, const ReadOptions& options, const Context& context) {
  if (files.front().split == Split::automatic) {
    clear_empty_marks(files, options.expected_alphabet, context);
  }
  const Split given = given_split(files, options);
  const bool tokens = (given == Split::automatic ? split_by_spaces(files) : given) == Split::tokens;
  const bool spaces_count = given == Split::characters;

  std::size_t count = 0;
  std::size_t bytes = 0;
  for (const Records& records : files) {
    count += records.rows.size();
    for (const Record& row : records.rows) bytes += row.text.size() + 1;
  }
  Strings strings;
  strings.reserve(count, tokens ? bytes / 2 : bytes);
  std::vector<Label> labels;
  labels.reserve(count);
  Origin origin;
  origin.places.reserve(count);

  SymbolTable table = table_of_first_rows(files.front(), tokens);
  for (const Records& records : files) {
    const auto file = static_cast<std::uint32_t>(origin.files.size());
    origin.files.push_back(records.file);
    for (const Record& row : records.rows) {
      const std::string_view text = spaces_count ? row.text : trimmed(row.text);
      try {
        strings.push_back(tokens ? table.split_tokens(text) : table.split_characters(text));
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", place_of(records, row), error.what()));
      }
      labels.push_back(row.label);
      origin.places.push_back({file, row.line});
    }
    if (records.declared_symbols > 0) declare_numbers(records, table, context);
  }

  Alphabet alphabet(table.texts());
  note_combining_accents(files.front(), alphabet, context);
  if (alphabet.texts() != table.texts()) strings.renumber(table.places_in(alphabet));
  return {std::move(alphabet), std::move(strings), std::move(labels), std::move(origin)};
}

}  // namespace nerode
