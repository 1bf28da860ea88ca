#include "nerode/core/strings.hpp"

#include <numeric>

namespace nerode {

std::size_t Strings::max_length() const {
  std::size_t longest = 0;
  for (std::size_t i = 0; i < size(); ++i) longest = std::max(longest, (*this)[i].size());
  return longest;
}

void Strings::renumber(std::span<const Symbol> places) {
  for (Symbol& symbol : symbols_) symbol = places[symbol];
}

Strings all_strings(std::size_t symbols, std::size_t max_length) {
  Strings all;
  all.end_word();
  std::vector<Symbol> word;
  for (std::size_t parent = 0; parent < all.size() && all[parent].size() < max_length; ++parent) {
    word.assign(all[parent].begin(), all[parent].end());
    word.push_back(0);
    for (; word.back() < symbols; ++word.back()) all.push_back(word);
  }
  return all;
}

DistinctStrings distinct_strings(const Strings& strings, std::size_t first, std::size_t count) {
  std::vector<std::size_t> order(count);
  std::ranges::iota(order, first);
  std::ranges::sort(order, shortlex_less, [&](std::size_t index) { return strings[index]; });

  DistinctStrings distinct{{}, std::vector<std::size_t>(count)};
  Strings& kept = distinct.strings;
  for (const std::size_t index : order) {
    if (kept.empty() || !std::ranges::equal(kept[kept.size() - 1], strings[index])) {
      kept.push_back(strings[index]);
    }
    distinct.places[index - first] = kept.size() - 1;
  }
  return distinct;
}

}  // namespace nerode
