#pragma once

#include <algorithm>
#include <cstddef>

namespace nerode {

/// Copies a block to its transpose in squares that stay in the cache.
/// If both are one square block, it mirrors the upper triangle into the lower.
template <typename Number>
void transpose(const Number* from, std::size_t from_stride, std::size_t rows, std::size_t columns,
               Number* to, std::size_t to_stride) {
  constexpr std::size_t kSide = 16;
  const bool in_place = from == to;
  Number square[kSide][kSide];
  for (std::size_t top = 0; top < rows; top += kSide) {
    const std::size_t height = std::min(kSide, rows - top);
    for (std::size_t left = in_place ? top : 0; left < columns; left += kSide) {
      const std::size_t width = std::min(kSide, columns - left);
      for (std::size_t i = 0; i < height; ++i) {
        for (std::size_t j = 0; j < width; ++j) {
          square[j][i] = from[(top + i) * from_stride + left + j];
        }
      }
      for (std::size_t j = 0; j < width; ++j) {
        const std::size_t length = in_place && left == top ? j : height;
        for (std::size_t i = 0; i < length; ++i)
          to[(left + j) * to_stride + top + i] = square[j][i];
      }
    }
  }
}

/// Adds each entry below the diagonal of a square to its mirror image.
template <typename Number>
void fold_into_upper_triangle(Number* square, std::size_t side) {
  constexpr std::size_t kSide = 64;
  Number turned[kSide * kSide];
  for (std::size_t top = 0; top < side; top += kSide) {
    for (std::size_t left = top; left < side; left += kSide) {
      const std::size_t height = std::min(kSide, side - top);
      const std::size_t width = std::min(kSide, side - left);
      transpose(square + left * side + top, side, width, height, turned, kSide);
      for (std::size_t i = 0; i < height; ++i) {
        for (std::size_t j = left == top ? i + 1 : 0; j < width; ++j)
          square[(top + i) * side + left + j] += turned[i * kSide + j];
      }
    }
  }
}

}  // namespace nerode
