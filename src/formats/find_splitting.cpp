#include "formats/find_splitting.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <unordered_set>

namespace nerode {
namespace {

using Texts = std::span<const std::string_view>;

/// How many of the texts hold a symbol that is not in the alphabet.
std::size_t misfits(Texts texts, const Splitting& splitting, const Alphabet& alphabet) {
  return std::ranges::count_if(texts, [&](std::string_view text) {
    // The start of a long string tells enough.
    for (int symbols = 0; symbols < 200 && !text.empty(); ++symbols) {
      const char* end = text.data();
      utf8::unchecked::next(end);
      std::string_view symbol(text.data(), end);
      splitting.split == Split::tokens ? void(symbol = take_token(text, splitting.separator))
                                       : text.remove_prefix(symbol.size());
      if (!symbol.empty() &&
          alphabet.find(splitting.upper_case == true ? upper_cased(symbol) : symbol) == kNoSymbol)
        return true;
    }
    return false;
  });
}

/// One stray space must not turn every other string into a single token.
Split split_by_spaces(std::span<const Records> files) {
  std::vector<std::string_view> spaced;
  std::vector<std::string_view> lone;
  std::string first_spaced;
  for (const Records& records : files) {
    for (const Record& row : records.rows) {
      const std::string_view text = trimmed(row.text);
      if (text.size() > 1) (holds_blank(text) ? spaced : lone).push_back(text);
      if (first_spaced.empty() && !spaced.empty()) first_spaced = records.where(row);
    }
  }
  if (spaced.empty()) return Split::characters;
  if (spaced.size() * 2 >= lone.size()) return Split::tokens;
  std::unordered_set<std::string_view> tokens;
  for (std::string_view text : spaced) {
    while (!text.empty()) tokens.insert(take_token(text));
  }
  const std::size_t known =
      std::ranges::count_if(lone, [&](auto text) { return tokens.contains(text); });
  if (known * 4 >= lone.size() * 3) return Split::tokens;
  throw InputError(
      fmt::format("{}: this string holds a space, and most hold none; remove it, or say what the "
                  "symbols are with --split characters or --split tokens",
                  first_spaced));
}

/// Speaks up if a mark only ever stands between pieces of the strings. It is an error where the
/// pieces are a vocabulary, and the mark is one that mostly separates.
void doubt_separator(const std::string& file, Texts texts, std::string_view mark, bool usual,
                     Split split, const Context& context) {
  std::unordered_set<std::string_view> distinct;
  std::size_t pieces = 0;
  std::size_t bytes = 0;
  std::size_t marked = 0;
  for (std::string_view text : texts) {
    text = text.substr(0, 2000);
    if (text.starts_with(mark) || text.find(fmt::format("{0}{0}", mark)) != text.npos ||
        text.find_first_of("()[]{}") != text.npos)
      return;
    marked += text.find(mark) != text.npos ? 1 : 0;
    for (std::string_view piece; !(piece = take_token(text, mark)).empty(); ++pieces) {
      distinct.insert(piece);
      bytes += piece.size();
    }
  }
  const bool vocabulary =
      distinct.size() * 3 <= pieces * 2 && (bytes >= 2 * pieces || pieces >= 40);
  if (marked == 0 || marked * 4 < texts.size() || !(usual || vocabulary)) return;
  const std::string doubt = fmt::format(
      "{0}: '{1}' could be {2} or stand between tokens; say which with --split {3} or --separator "
      "'{1}'",
      file, mark, split == Split::tokens ? "part of a token" : "a symbol",
      split == Split::tokens ? "tokens" : "characters");
  if (usual && vocabulary) throw InputError(doubt);
  context.note(doubt);
}

}  // namespace

Splitting fitting_splitting(Texts texts, const Expected& expected) {
  const Alphabet& alphabet = expected.alphabet;
  Splitting best = expected.splitting;
  if (best.split == Split::automatic)
    best.split = alphabet.characters_only() ? Split::characters : Split::tokens;
  std::vector<Splitting> others = {
      {Split::tokens}, {Split::tokens, ","}, {Split::tokens, ";"}, {Split::tokens, "|"}};
  const auto is_parted = [&](auto text) {
    return best.separator.empty() ? holds_blank(text) : text.find(best.separator) != text.npos;
  };
  if (alphabet.characters_only() && std::ranges::none_of(texts, is_parted))
    others.push_back({Split::characters});
  std::size_t fewest = misfits(texts, best, alphabet);
  for (const Splitting& other : others) {
    if (const std::size_t count = fewest == 0 ? 0 : misfits(texts, other, alphabet);
        count < fewest) {
      best = other;
      fewest = count;
    }
  }
  return best;
}

bool is_spelled(std::string_view text, const Expected& expected) {
  return mostly_spelled({&text, 1}, expected);
}

bool mostly_spelled(Texts texts, const Expected& expected) {
  return expected.alphabet.size() > 0 &&
         misfits(texts, fitting_splitting(texts, expected), expected.alphabet) * 2 < texts.size();
}

Splitting find_splitting(std::span<const Records> files, const ReadOptions& options,
                         const Context& context) {
  if (options.split_is_given())
    return {options.separator.empty() ? options.split : Split::tokens, options.separator};
  std::vector<std::string_view> texts;
  for (const Records& records : files) {
    if (records.layout.splitting.split != Split::automatic) return {records.layout.splitting.split};
    std::ranges::copy(records.first_texts(), std::back_inserter(texts));
  }
  if (options.expected.alphabet.size() > 0) return fitting_splitting(texts, options.expected);
  const bool spaced = std::ranges::any_of(texts, holds_blank);
  const Split likely = spaced ? Split::tokens : Split::characters;
  for (const std::string_view mark : {",", ";", "|", "->"})
    doubt_separator(files[0].file, texts, mark, true, likely, context);
  for (const std::string_view mark : {">", "-", "/", ":", "_", "."}) {
    if (!spaced) doubt_separator(files[0].file, texts, mark, false, likely, context);
  }
  return {split_by_spaces(files)};
}

}  // namespace nerode
