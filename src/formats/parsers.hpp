#pragma once

#include <cstddef>

#include "formats/records.hpp"
#include "formats/text.hpp"

namespace nerode {

/// How many lines decide a file's format. A majority of them does, so that one bad line gets an
/// error instead of changing the format.
inline constexpr std::size_t kLinesProbed = 200;

bool looks_like_abbadingo(const Text& text);
Records parse_abbadingo(const Text& text, const ReadOptions& options, const Context& context);

bool looks_like_stamina(const Text& text);
/// Whether labels of any spelling start the lines and stand nowhere else. Such a file reads as
/// StaMinA.
bool starts_with_labels(const Text& text);
Records parse_stamina(const Text& text, const ReadOptions& options);

bool looks_like_fasta(const Text& text);
Records parse_fasta(const Text& text, const ReadOptions& options);

bool looks_like_table(const Text& text, const ReadOptions& options);
Records parse_table(const Text& text, const ReadOptions& options, const Context& context);

/// Whether the labels come from elsewhere than the file of strings.
inline bool labelled_elsewhere(const ReadOptions& options) {
  return !options.labels_path.empty() || !options.negatives_path.empty();
}

/// read_sample, on a text that is already in memory.
Sample parse_sample(const Text& text, const ReadOptions& options, const Context& context);

}  // namespace nerode
