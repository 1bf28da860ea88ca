#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "nerode/core/random.hpp"
#include "nerode/core/strings.hpp"

namespace nerode {

/// Distinct words in the order of their first insertion. An open hash table over one symbol array,
/// because a sweep of short runs draws a sample in the time of a few dozen allocations.
class WordSet {
 public:
  WordSet() { words_.reserve(kFirstSlots / 2, 4 * kFirstSlots); }

  [[nodiscard]] std::size_t size() const { return words_.size(); }
  [[nodiscard]] const Strings& words() const { return words_; }

  /// False if the word was there already.
  bool insert(Word word) {
    std::uint32_t& slot = slot_of(word);
    if (slot != kFree) return false;
    slot = static_cast<std::uint32_t>(size());
    words_.push_back(word);
    if (2 * size() > slots_.size()) grow();
    return true;
  }

 private:
  static constexpr std::uint32_t kFree = 0xFFFFFFFF;
  static constexpr std::size_t kFirstSlots = 256;

  std::uint32_t& slot_of(Word word) {
    std::uint64_t hash = 0;
    for (const Symbol symbol : word) hash = (std::rotl(hash, 9) + symbol + 1) * 0x9E3779B97F4A7C15;
    std::size_t place = take_digit(hash, slots_.size());
    while (slots_[place] != kFree && !std::ranges::equal(words_[slots_[place]], word)) {
      place = (place + 1) & (slots_.size() - 1);
    }
    return slots_[place];
  }

  void grow() {
    slots_.assign(4 * slots_.size(), kFree);
    for (std::uint32_t index = 0; index < size(); ++index) slot_of(words_[index]) = index;
  }

  Strings words_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(kFirstSlots, kFree);
};

}  // namespace nerode
