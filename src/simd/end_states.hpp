#pragma once

#include <cstddef>
#include <cstdint>

namespace nerode::simd {

/// Where some strings end under some DFAs: string i under DFA d at data[d * stride + i].
/// Loops work on whole vectors, so kEndStateSlack values past the last string must be readable.
struct EndStates {
  std::uint16_t* data;
  std::size_t stride;

  [[nodiscard]] std::uint16_t* under(std::size_t dfa) const { return data + dfa * stride; }
  [[nodiscard]] EndStates from(std::size_t string) const { return {data + string, stride}; }
};

inline constexpr std::size_t kEndStateSlack = 512;

}  // namespace nerode::simd
