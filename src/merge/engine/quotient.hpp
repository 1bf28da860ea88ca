#pragma once

#include "merge/engine/tree.hpp"

namespace nerode::merge {

/// The folded states that have all of `flags`, with their transitions among each other.
/// It ends with the first state past `most_states`.
Dfa partial_dfa(const Tree& tree, Nodes folded, Cell flags, std::size_t most_states = kNoState - 1);

/// Minimal and complete. In an acceptor, what the sample left open rejects; otherwise it is
/// guessed.
Dfa finished(const Tree& tree, const Dfa& partial);

inline Dfa quotient_of(const Tree& tree, Nodes folded) {
  return finished(tree, partial_dfa(tree, folded, 0));
}

}  // namespace nerode::merge
