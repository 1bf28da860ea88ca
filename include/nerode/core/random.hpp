#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace nerode {

using RandomBlock = std::array<std::uint64_t, 4>;

/// Philox4x64-10: 256 random bits that depend on the key and the counter alone.
RandomBlock random_block(std::array<std::uint64_t, 2> key, const RandomBlock& counter);

/// A hash that is the same on every machine. Chain calls through `previous`.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t previous = 0);
std::uint64_t hash_text(std::string_view text, std::uint64_t previous = 0);

/// As hash_bytes, but faster on long input: XXH3.
std::uint64_t checksum_of(std::span<const std::byte> bytes, std::uint64_t previous = 0);

/// Reads `bits` as a fraction, and takes its first digit in base `base` off it.
inline std::uint64_t take_digit(std::uint64_t& bits, std::uint64_t base) {
  const __uint128_t product = static_cast<__uint128_t>(bits) * base;
  bits = static_cast<std::uint64_t>(product);
  return static_cast<std::uint64_t>(product >> 64);
}

/// A stream of random numbers, keyed by what it is for and never by who draws it.
/// The standard library's distributions differ between vendors, so it has its own.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view purpose, std::uint64_t index = 0)
      : key_{seed, hash_text(purpose)}, index_(index) {}

  std::uint64_t bits() {
    if (drawn_ % block_.size() == 0) block_ = random_block(key_, {drawn_, index_, 0, 0});
    return block_[drawn_++ % block_.size()];
  }
  /// Uniform on 0 to bound - 1.
  std::uint64_t below(std::uint64_t bound) {
    std::uint64_t fraction = bits();
    return take_digit(fraction, bound);
  }
  bool coin() { return (bits() >> 63) != 0; }
  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  template <typename Range>
  void shuffle(Range& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::array<std::uint64_t, 2> key_;
  std::uint64_t index_;
  std::uint64_t drawn_ = 0;
  RandomBlock block_{};
};

}  // namespace nerode
