#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text.hpp"

namespace nerode {

/// What an automaton needs of a DOT file. The views point into the text or into `rewritten`.
/// Graphviz's own parser keeps global state, so two threads could not read at once.
struct DotGraph {
  struct Attributes {
    std::string_view label;
    std::string_view shape;
    std::string_view peripheries;
    std::string_view style;
    std::string_view comment;
    std::string_view symbols;
    std::string_view classes;
    std::string_view fallback;
    std::string_view counts;
  };
  struct Node {
    std::string_view name;
    Attributes attributes;
  };
  struct Edge {
    std::size_t source = 0;
    std::size_t target = 0;
    std::string_view label;  ///< With its backslashes, other than those before quotes.
    std::size_t line = 0;
    std::string_view counts = {};
  };

  Attributes attributes;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::deque<std::string> rewritten;
};

DotGraph parse_dot_graph(const Text& text);

}  // namespace nerode
