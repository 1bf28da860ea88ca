#pragma once

#include <algorithm>
#include <cstddef>

namespace nerode {

/// Consecutive indices.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return begin == end; }
  bool operator==(const Range&) const = default;
};

/// A rectangle of the matrix.
struct Tile {
  Range rows;
  Range columns;
};

/// The columns of a tile that are left if a symmetric matrix of the first `known` strings exists.
inline Tile past_known(Tile tile, std::size_t known) {
  tile.columns.begin = std::clamp(known, tile.columns.begin, tile.columns.end);
  return tile;
}

/// One of `count` equal shares of every size's DFAs.
struct Part {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] Range of(std::size_t dfas) const {
    const auto cut = [&](__uint128_t at) { return static_cast<std::size_t>(at * dfas / count); };
    return {cut(index), cut(index + 1)};
  }
};

}  // namespace nerode
