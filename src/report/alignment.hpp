#pragma once

#include <optional>

#include "store/gram_reader.hpp"

namespace nerode {

/// The centred alignment of a kernel with the labels (Cortes, Mohri and Rostamizadeh, 2012): the
/// cosine between the matrix and that of "same class", with the means of rows and columns taken
/// out. A square matrix's diagonal does not count.
struct Alignment {
  static constexpr std::size_t kShuffles = 99;

  double value = 0;
  double best_by_chance = 0;  ///< With the labels shuffled.
  std::size_t rows = 0;       ///< It takes only so many, and columns alike.
};

/// None if a side has one class, or the entries are all alike or not finite.
std::optional<Alignment> alignment_of(const GramReader& gram);

}  // namespace nerode
