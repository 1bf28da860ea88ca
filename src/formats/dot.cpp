#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "formats/dot_dialect.hpp"
#include "formats/listed_automaton.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

/// Marks our own files, where "a/b" is no Mealy pair and "a,b" no list.
constexpr std::string_view kOneSymbolAnEdge = "DFA with one symbol an edge";

/// Graphviz draws the second of each pair as the first. A symbol needs the first four.
constexpr std::array<std::pair<char, std::string_view>, 7> kDotEscapes = {{{'\\', "\\\\"},
                                                                           {'\n', "\\n"},
                                                                           {'\r', "&#13;"},
                                                                           {'&', "&amp;"},
                                                                           {'"', "&quot;"},
                                                                           {'<', "&lt;"},
                                                                           {'>', "&gt;"}}};

std::string label_for(std::string_view symbol, std::size_t escapes = 4) {
  const auto written = std::span(kDotEscapes).first(escapes);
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

bool is_epsilon(std::string_view symbol) {
  return symbol.empty() || symbol == "ε" || symbol == "λ" || symbol == "&epsilon;" ||
         symbol == "<eps>";
}

/// Without the padding, and what the tool adds to the symbol.
std::string_view bare_symbol(const Text& text, const DotGraph::Edge& edge, std::string_view label,
                             DotStates::Dialect dialect) {
  if (trimmed(label).empty()) return label;
  label = trimmed(label);
  if (dialect == DotStates::Dialect::flexfringe) {
    if (label.find(" >= ") != std::string_view::npos ||
        label.find(" < ") != std::string_view::npos) {
      text.fail(edge.line, "this FlexFringe model is no DFA: the edge tests an attribute");
    }
    return label.substr(0, label.find_first_of(" \n"));
  }
  if (dialect != DotStates::Dialect::openfst) return label;
  if (const std::size_t slash = label.rfind('/');
      slash != std::string_view::npos && is_weight(label.substr(slash + 1))) {
    label = label.substr(0, slash);
  }
  if (label.size() < 3 || label.find(':') == std::string_view::npos) return label;
  const std::string_view input = label.substr(0, label.size() / 2);
  if (label == fmt::format("{0}:{0}", input)) return input;
  text.fail(
      edge.line,
      fmt::format("this is a transducer, and a DFA is needed: the edge has an output, as in {}",
                  quoted_excerpt(label)));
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

AutomatonFile parse_dot(const Text& text, const Context& context) {
  const DotGraph graph = parse_dot_graph(text);
  const bool ours = graph.attributes.comment == kOneSymbolAnEdge;
  const DotStates marks = dot_states(text, graph, ours);
  const std::size_t marker = marks.arrow != nullptr ? marks.arrow->source : graph.nodes.size();

  ListedAutomaton automaton(text);
  automaton.state_named(graph.nodes[marks.start].name);
  std::vector<State> states(graph.nodes.size(), kNoState);
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    if (node == marker) continue;
    states[node] = automaton.state_named(graph.nodes[node].name);
    if (marks.accepting[node]) automaton.accept(states[node]);
  }
  std::set<std::string_view> whole_labels;
  for (const DotGraph::Edge& edge : graph.edges) whole_labels.insert(trimmed(edge.label));
  for (const DotGraph::Edge& edge : graph.edges) {
    if (&edge == marks.arrow) continue;
    if (edge.source == marker || edge.target == marker) {
      text.fail(edge.line, "the node that marks the start has a second edge");
    }
    const std::string label = symbol_in(edge.label);
    for (const std::string_view symbol :
         ours ? std::vector<std::string_view>{label}
              : symbols_listed(bare_symbol(text, edge, label, marks.dialect), whole_labels)) {
      if (symbol.empty() || (!ours && is_epsilon(symbol))) {
        text.fail(edge.line, "this is an NFA, and a DFA is needed: the edge reads no symbol");
      }
      automaton.add_edge(states[edge.source], symbol, states[edge.target], edge.line);
    }
  }
  Dfa dfa = automaton.to_dfa(context);
  if (!ours && std::ranges::count(marks.accepting, true) == 0) {
    text.fail(0, "no state is marked as accepting; give those that are shape=doublecircle");
  }
  return {std::move(dfa), Splitting::parse(symbol_in(graph.attributes.symbols))};
}

std::string dot_text(const Dfa& dfa, const Splitting& splitting) {
  std::string text =
      fmt::format("digraph dfa {{\ncomment=\"{}\";\nrankdir=LR;\n", kOneSymbolAnEdge);
  if (splitting.split != Split::automatic) {
    // AALpy takes any line with "->" for an edge.
    text += fmt::format("symbols=\"{}\";\n", label_for(splitting.text(), kDotEscapes.size()));
  }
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
        fmt::format_to(std::back_inserter(text), "s{} -> s{} [{}];\n", state, target,
                       attributes[symbol]);
    }
  }
  return text + "__start0 [label=\"\", shape=none];\n__start0 -> s0;\n}\n";
}

}  // namespace nerode
