#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "formats/dot_graph.hpp"

namespace nerode {

enum class Machine {
  acceptor,
  classifier,  ///< A Moore machine that gives a string just its last output.
  moore,
  mealy,
};

/// The comment of each in our own files, where an edge has one symbol and "a,b" is no list.
inline constexpr std::array<std::string_view, 4> kOwnDotComments = {
    "DFA with one symbol an edge", "Moore machine that classifies strings",
    "Moore machine of traces", "Mealy machine of traces"};

/// What a DOT file from any tool says of its states.
struct DotStates {
  enum class Dialect {
    plain,
    own,
    openfst,     ///< An edge is SYMBOL[:SYMBOL][/WEIGHT].
    flexfringe,  ///< Counts may follow an edge's symbol.
  };

  Dialect dialect = Dialect::plain;
  Machine machine = Machine::acceptor;
  std::size_t start = 0;                  ///< A node.
  const DotGraph::Edge* arrow = nullptr;  ///< To the start from a node that is no state, if any.
  std::vector<bool> accepting = {};       ///< By node, in an acceptor.
};

/// Throws InputError if there is no one start.
DotStates dot_states(const Text& text, const DotGraph& graph);

/// Of a Moore machine's state: AALpy writes "s0|output", and LearnLib "0 / output".
std::optional<std::string_view> output_of(const DotGraph::Node& node);

}  // namespace nerode
