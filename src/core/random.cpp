#include "nerode/core/random.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

#include "core/philox.hpp"

namespace nerode {

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8,
              "hashes and stored files assume a 64-bit little-endian machine");

RandomBlock random_block(std::array<std::uint64_t, 2> key, const RandomBlock& counter) {
  return philox(key, counter);
}

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t previous) {
  return XXH64(bytes.data(), bytes.size(), previous);
}

std::uint64_t checksum_of(std::span<const std::byte> bytes, std::uint64_t previous) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), previous);
}

std::uint64_t hash_text(std::string_view text, std::uint64_t previous) {
  return hash_bytes(std::as_bytes(std::span(text)), previous);
}

}  // namespace nerode
