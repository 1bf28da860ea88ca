#include "nerode/core/random.hpp"

#include <Random123/philox.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

namespace nerode {

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8,
              "hashes and stored files assume a 64-bit little-endian machine");

RandomBlock random_block(std::array<std::uint64_t, 2> key, const RandomBlock& counter) {
  const auto block =
      r123::Philox4x64()({{counter[0], counter[1], counter[2], counter[3]}}, {{key[0], key[1]}});
  return {block[0], block[1], block[2], block[3]};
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
