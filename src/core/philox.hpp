#pragma once

#include <Random123/philox.h>

#include "nerode/core/random.hpp"

namespace nerode {

/// `random_block`, inline, for loops that do little else.
[[gnu::always_inline, gnu::flatten]] inline RandomBlock philox(std::array<std::uint64_t, 2> key,
                                                               const RandomBlock& counter) {
  const auto block =
      r123::Philox4x64()({{counter[0], counter[1], counter[2], counter[3]}}, {{key[0], key[1]}});
  return {block[0], block[1], block[2], block[3]};
}

}  // namespace nerode
