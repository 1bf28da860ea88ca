#pragma once

#include <cstdint>
#include <vector>

#include "nerode/automata/dfa.hpp"

namespace nerode::merge {

/// The transitions of a hypothesis, as [state][symbol], with kNoState where it has none.
struct Skeleton {
  std::size_t symbols = 1;
  std::vector<State> next = std::vector<State>(symbols, kNoState);
  std::vector<std::uint32_t> uses =
      std::vector<std::uint32_t>(symbols);  ///< By strings that count.

  [[nodiscard]] std::size_t states() const { return next.size() / symbols; }
};

}  // namespace nerode::merge
