#pragma once

#include <span>
#include <string_view>

#include "formats/records.hpp"

namespace nerode {

/// The expected splitting, unless another leaves fewer of the texts with unknown symbols: tokens of
/// one character may be written with or without their separator, and that may be another one.
Splitting fitting_splitting(Texts texts, const Expected& expected);

/// How many of the texts hold a symbol that is not in the alphabet.
std::size_t misfits(Texts texts, const Splitting& splitting, const Alphabet& alphabet);
inline std::size_t misfits(Texts texts, const Expected& expected) {
  return misfits(texts, fitting_splitting(texts, expected), expected.alphabet);
}
inline bool mostly_spelled(Texts texts, const Expected& expected) {
  return expected.alphabet.size() > 0 && misfits(texts, expected) * 2 < texts.size();
}
inline bool is_spelled(std::string_view text, const Expected& expected) {
  return mostly_spelled({&text, 1}, expected);
}

/// Of a format that settles it, given the file's first lines.
Splitting splitting_of_format(InputFormat format, Texts lines, const ReadOptions& options);

/// For those of the files whose format leaves it open. Throws InputError, naming the option, where
/// the strings allow two.
Splitting find_splitting(std::span<const Records> files, const ReadOptions& options,
                         const Context& context);

}  // namespace nerode
