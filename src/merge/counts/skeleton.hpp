#pragma once

#include <cstdint>
#include <optional>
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

/// Labelled by the sample's votes, minimal and complete. Among `runs`, of two classes, a missing
/// transition rejects; if they are all positive, the automaton is probabilistic and not minimised.
Dfa automaton_of(const Skeleton& skeleton, const Sample& sample, bool runs);

/// The reverse. Among `runs` it lacks the last transition of each string that the automaton gets
/// wrong, so that no two labels clash; there is none if that is the empty string.
std::optional<Skeleton> skeleton_of(const Dfa& dfa, const Sample& sample, bool runs);

}  // namespace nerode::merge
