#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "formats/dot_graph.hpp"
#include "formats/listed_automaton.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

/// Marks our own files, where "a/b" is no Mealy pair and "a,b" no list.
constexpr std::string_view kOneSymbolAnEdge = "DFA with one symbol an edge";

/// Graphviz draws the second of each pair as the first. We write the first four.
constexpr std::array<std::pair<char, std::string_view>, 7> kDotEscapes = {{{'\\', "\\\\"},
                                                                           {'\n', "\\n"},
                                                                           {'\r', "&#13;"},
                                                                           {'&', "&amp;"},
                                                                           {'"', "&quot;"},
                                                                           {'<', "&lt;"},
                                                                           {'>', "&gt;"}}};

std::string label_for(std::string_view symbol) {
  const auto written = std::span(kDotEscapes).first(4);
  std::string label;
  for (const char character : symbol) {
    const auto escape =
        std::ranges::find_if(written, [&](const auto& pair) { return pair.first == character; });
    if (escape != written.end()) {
      label += escape->second;
    } else {
      label.append(character == '"' ? 1 : 0, '\\') += character;
    }
  }
  return label;
}

std::string symbol_in(std::string_view label) {
  std::string symbol;
  while (!label.empty()) {
    const auto* escape = std::ranges::find_if(
        kDotEscapes, [&](const auto& pair) { return label.starts_with(pair.second); });
    const bool escaped = escape != kDotEscapes.end();
    symbol += escaped ? escape->first : label.front();
    label.remove_prefix(escaped ? escape->second.size() : 1);
  }
  return symbol;
}

std::string label_attribute(std::string_view symbol) {
  const std::string label = label_for(symbol);
  // AALpy undoes no escapes, and takes the first "label=" on a line; Graphviz skips the comment.
  const bool fits_comment = symbol.find_first_of(" \t\r\n],") == std::string_view::npos &&
                            symbol.find("*/") == std::string_view::npos && symbol.front() != '"';
  if (label == symbol || !fits_comment) return fmt::format("label=\"{}\"", label);
  return fmt::format("/* label={} */ label=\"{}\"", symbol, label);
}

bool is_accepting(const DotGraph::Node& node) {
  return node.attributes.shape.starts_with("double") || node.attributes.peripheries == "2";
}

bool is_epsilon(std::string_view symbol) {
  return symbol.empty() || symbol == "ε" || symbol == "λ" || symbol == "&epsilon;" ||
         symbol == "<eps>";
}

/// The start is shown by an edge from a node that is no state.
const DotGraph::Edge& start_arrow(const Text& text, const DotGraph& graph) {
  std::vector<bool> is_state(graph.nodes.size());
  for (const DotGraph::Edge& edge : graph.edges) {
    is_state[edge.target] = true;
    if (!edge.label.empty()) is_state[edge.source] = true;
  }
  const DotGraph::Edge* arrow = nullptr;
  for (const DotGraph::Edge& edge : graph.edges) {
    const DotGraph::Node& source = graph.nodes[edge.source];
    const bool marker = source.name.starts_with("__start") || source.attributes.shape == "point" ||
                        (source.attributes.shape == "none" && edge.label == "start");
    if (is_state[edge.source] && (!marker || (!edge.label.empty() && edge.label != "start")))
      continue;
    if (arrow != nullptr) {
      text.fail(edge.line, "this is an NFA, and a DFA is needed: it has a second start state");
    }
    arrow = &edge;
  }
  if (arrow == nullptr) text.fail(0, "no start state is marked; add a line like '__start0 -> s0;'");
  return *arrow;
}

void refuse_machines_with_output(const Text& text, const DotGraph& graph,
                                 const DotGraph::Edge& arrow) {
  if (std::ranges::any_of(graph.nodes, is_accepting)) return;
  const auto has_output = [&](const DotGraph::Edge& edge) {
    return &edge == &arrow || edge.label.find('/') != std::string_view::npos;
  };
  if (graph.edges.size() > 1 && std::ranges::all_of(graph.edges, has_output)) {
    const DotGraph::Edge& edge = graph.edges[&graph.edges.front() == &arrow ? 1 : 0];
    text.fail(edge.line, fmt::format("this is a Mealy machine, and a DFA is needed: no state "
                                     "accepts, and each edge has an output, as in {}",
                                     quoted_excerpt(edge.label)));
  }
  const std::string_view state = graph.nodes[arrow.target].attributes.label;
  if (state.find('|') != std::string_view::npos) {
    text.fail(0, fmt::format("this is a Moore machine, and a DFA is needed: no state accepts, and "
                             "the states have outputs, as in {}",
                             quoted_excerpt(state)));
  }
}

/// People draw one edge "a, b" for two. It is one symbol if any part is unlike the other symbols.
std::vector<std::string_view> symbols_listed(std::string_view label,
                                             const std::set<std::string_view>& whole_labels) {
  const bool spaced = label.find(", ") != std::string_view::npos;
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= label.size();) {
    const std::size_t end = std::min(label.find_first_of(",\n", begin), label.size());
    parts.push_back(trimmed(label.substr(begin, end - begin)));
    begin = end + 1;
  }
  const auto is_symbol = [&](std::string_view part) {
    if (part.empty()) return false;
    const bool bracketed = part.find_first_of("()[]{}") != std::string_view::npos;
    return part.size() == 1 || whole_labels.contains(part) || (spaced && !bracketed);
  };
  if (parts.size() > 1 && std::ranges::all_of(parts, is_symbol)) return parts;
  return {label};
}

}  // namespace

Dfa parse_dot(const Text& text) {
  const DotGraph graph = parse_dot_graph(text);
  const bool ours = graph.attributes.comment == kOneSymbolAnEdge;
  const DotGraph::Edge& arrow = start_arrow(text, graph);
  if (!ours) refuse_machines_with_output(text, graph, arrow);

  ListedAutomaton automaton(text);
  automaton.state_named(graph.nodes[arrow.target].name);
  std::vector<State> states(graph.nodes.size(), kNoState);
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    if (node == arrow.source) continue;
    states[node] = automaton.state_named(graph.nodes[node].name);
    if (is_accepting(graph.nodes[node])) automaton.accept(states[node]);
  }
  std::set<std::string_view> whole_labels;
  for (const DotGraph::Edge& edge : graph.edges) whole_labels.insert(edge.label);
  for (const DotGraph::Edge& edge : graph.edges) {
    if (&edge == &arrow) continue;
    if (edge.source == arrow.source || edge.target == arrow.source) {
      text.fail(edge.line, "the node that marks the start has a second edge");
    }
    const std::string label = symbol_in(edge.label);
    for (const std::string_view symbol :
         ours ? std::vector<std::string_view>{label} : symbols_listed(label, whole_labels)) {
      if (symbol.empty() || (!ours && is_epsilon(symbol))) {
        text.fail(edge.line, "this is an NFA, and a DFA is needed: the edge reads no symbol");
      }
      automaton.add_edge(states[edge.source], symbol, states[edge.target], edge.line);
    }
  }
  return automaton.to_dfa();
}

std::string dot_text(const Dfa& dfa) {
  std::string text =
      fmt::format("digraph dfa {{\ncomment=\"{}\";\nrankdir=LR;\n", kOneSymbolAnEdge);
  for (State state = 0; state < dfa.states(); ++state) {
    text += fmt::format("s{0} [label=\"s{0}\", shape={1}];\n", state,
                        dfa.accepting(state) ? "doublecircle" : "circle");
  }
  std::vector<std::string> attributes;
  for (const std::string& symbol : dfa.alphabet().texts()) {
    attributes.push_back(label_attribute(symbol));
  }
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const State target = dfa.next(state, symbol);
      if (target != kNoState)
        text += fmt::format("s{} -> s{} [{}];\n", state, target, attributes[symbol]);
    }
  }
  return text + "__start0 [label=\"\", shape=none];\n__start0 -> s0;\n}\n";
}

}  // namespace nerode
