#pragma once

#include <cstddef>
#include <vector>

#include "formats/dot_graph.hpp"

namespace nerode {

/// What a DOT file from any tool says of its states.
struct DotStates {
  enum class Dialect {
    plain,
    openfst,     ///< An edge is SYMBOL[:SYMBOL][/WEIGHT].
    flexfringe,  ///< Counts may follow an edge's symbol.
  };

  Dialect dialect = Dialect::plain;
  std::size_t start = 0;                  ///< A node.
  const DotGraph::Edge* arrow = nullptr;  ///< To the start from a node that is no state, if any.
  std::vector<bool> accepting = {};       ///< By node.
};

/// Throws InputError if there is no one start, or, by its name, for a machine with outputs. A file
/// of `ours` is a DFA even if no state accepts.
DotStates dot_states(const Text& text, const DotGraph& graph, bool ours);

}  // namespace nerode
