#include "formats/find_splitting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace nerode {
namespace {

constexpr std::array<std::string_view, 4> kUsualSeparators = {",", ";", "|", "->"};
constexpr std::array<std::string_view, 6> kRareSeparators = {">", "-", "/", ":", "_", "."};

/// One stray space must not turn every other string into a single token.
Split split_by_spaces(std::span<const Records> files) {
  std::vector<std::string_view> spaced;
  std::vector<std::string_view> lone;
  std::string first;
  for (const Records& records : files) {
    for (const Record& row : records.rows) {
      const std::string_view text = trimmed(row.text);
      if (text.size() > 1) (holds_blank(text) ? spaced : lone).push_back(text);
      if (first.empty() && !spaced.empty()) first = records.where(row);
    }
  }
  if (spaced.empty()) return Split::characters;
  if (spaced.size() * 2 >= lone.size()) return Split::tokens;
  std::unordered_set<std::string_view> tokens;
  for (std::string_view text : spaced) {
    while (!text.empty()) tokens.insert(take_token(text));
  }
  const auto is_token = [&](std::string_view text) { return tokens.contains(text); };
  if (std::ranges::count_if(lone, is_token) * 4 >= std::ssize(lone) * 3) return Split::tokens;
  throw InputError(first +
                   ": this string holds a space, and most hold none; remove it, or say what the "
                   "symbols are with ‹split characters› or ‹split tokens›");
}

/// Speaks up if a mark only ever stands between pieces of the strings: by an error if it is a
/// usual separator and the pieces are a vocabulary, and by a note if one of the two holds.
void doubt_separator(const Records& records, std::string_view mark, bool usual,
                     const Context& context) {
  const std::vector<std::string_view> texts = records.first_texts();
  std::unordered_set<std::string_view> distinct;
  std::size_t pieces = 0;
  std::size_t bytes = 0;
  for (std::string_view text : texts) {
    text = text.substr(0, 2000);
    if (text.starts_with(mark) || holds_any(text, usual ? "()[]{}" : "()[]{} \t") ||
        text.contains(fmt::format("{0}{0}", mark)))
      return;
    for (std::string_view piece; !(piece = take_token(text, mark)).empty(); ++pieces)
      bytes += distinct.insert(piece).first->size();
  }
  const bool vocabulary =
      distinct.size() * 3 <= pieces * 2 && (bytes >= 2 * pieces || pieces >= 40);
  if (pieces * 4 <= texts.size() * 5 || !(usual || vocabulary)) return;
  const std::string doubt = fmt::format(
      "{0}: '{1}' could be part of the strings or stand between their tokens; say which with "
      "‹split› or ‹separator '{1}'›",
      records.file, mark);
  usual&& vocabulary ? throw InputError(doubt) : context.note(doubt);
}

}  // namespace

std::size_t misfits(Texts texts, const Splitting& splitting, const Alphabet& alphabet) {
  return std::ranges::count_if(texts, [&](std::string_view text) {
    for (int left = 200; left > 0 && !text.empty(); --left) {  // The start tells enough.
      const auto symbol = splitting.split == Split::tokens ? take_token(text, splitting.separator)
                                                           : take_character(text);
      const std::string cased(splitting.upper_case == true ? upper_cased(symbol) : symbol);
      if (!symbol.empty() && alphabet.find(cased) == kNoSymbol) return true;
    }
    return false;
  });
}

Splitting fitting_splitting(Texts texts, const Expected& expected) {
  const bool characters = expected.alphabet.characters_only();
  std::vector<Splitting> choices = {expected.splitting, {Split::tokens}};
  if (choices[0].split == Split::automatic)
    choices[0].split = characters ? Split::characters : Split::tokens;
  for (const std::string_view mark : kUsualSeparators)
    choices.push_back({Split::tokens, std::string(mark)});
  const auto is_parted = [&](auto text) { return holds_any(text, " \t" + choices[0].separator); };
  if (characters && std::ranges::none_of(texts, is_parted)) choices.push_back({Split::characters});
  return std::ranges::min(choices, {}, [&](const Splitting& choice) {
    return misfits(texts, choice, expected.alphabet);
  });
}

Splitting splitting_of_format(InputFormat format, Texts lines, const ReadOptions& options) {
  if (format != InputFormat::fasta)
    return {format == InputFormat::fastq ? Split::characters : Split::tokens};
  if (options.split_is_given()) return find_splitting({}, options, {});
  // Blanks in a sequence of residues only group them. In anything else they part words.
  const auto is_words = [](std::string_view line) {
    constexpr std::string_view kResidues = "ABCDEFGHIJKLMNOPQRSTUVWXYZacgtun*- \t";
    return !holds_any(line.substr(0, 1), ">;") && holds_blank(line) &&
           line.find_first_not_of(kResidues) != line.npos;
  };
  const bool words =
      !options.expected.alphabet.characters_only() || std::ranges::any_of(lines, is_words);
  return {words ? Split::tokens : Split::characters};
}

Splitting find_splitting(std::span<const Records> files, const ReadOptions& options,
                         const Context& context) {
  if (!options.separator.empty()) return {Split::tokens, options.separator};
  if (options.split != Split::automatic) return {options.split};
  for (const Records& records : files) {
    if (const Split settled = records.layout.splitting.split; settled != Split::automatic)
      return {settled};
  }
  if (options.expected.alphabet.size() > 0)
    return fitting_splitting(files[0].first_texts(), options.expected);
  for (const auto mark : kUsualSeparators) doubt_separator(files[0], mark, true, context);
  for (const auto mark : kRareSeparators) doubt_separator(files[0], mark, false, context);
  return {split_by_spaces(files)};
}

}  // namespace nerode
