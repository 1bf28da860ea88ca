#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "nerode/core/alphabet.hpp"

namespace nerode {

/// A list of words in one symbol array. Word i is symbols[offsets[i], offsets[i + 1]).
class Strings {
 public:
  [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] Word operator[](std::size_t index) const {
    return {symbols_.data() + offsets_[index], offsets_[index + 1] - offsets_[index]};
  }
  [[nodiscard]] Word symbols() const { return symbols_; }
  [[nodiscard]] std::span<const std::size_t> offsets() const { return offsets_; }
  [[nodiscard]] std::size_t max_length() const;

  void reserve(std::size_t words, std::size_t symbols) {
    offsets_.reserve(words + 1);
    symbols_.reserve(symbols);
  }
  void push_back(Word word) {
    symbols_.insert(symbols_.end(), word.begin(), word.end());
    end_word();
  }
  /// Builds a word in place: push_symbol for each symbol, then end_word.
  void push_symbol(Symbol symbol) { symbols_.push_back(symbol); }
  void end_word() { offsets_.push_back(symbols_.size()); }
  /// Replaces each symbol s by places[s].
  void renumber(std::span<const Symbol> places);

  bool operator==(const Strings&) const = default;

 private:
  std::vector<Symbol> symbols_;
  std::vector<std::size_t> offsets_{0};
};

/// Orders words by length and then by symbols.
inline bool shortlex_less(Word left, Word right) {
  if (left.size() != right.size()) return left.size() < right.size();
  return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end());
}

/// Every word up to `max_length`, in shortlex order.
Strings all_strings(std::size_t symbols, std::size_t max_length);

/// A list of words without its repeats.
struct DistinctStrings {
  Strings strings;                  ///< In shortlex order.
  std::vector<std::size_t> places;  ///< Where each of the original words stands in `strings`.
};

/// Of the words first to first + count - 1.
DistinctStrings distinct_strings(const Strings& strings, std::size_t first, std::size_t count);

}  // namespace nerode
