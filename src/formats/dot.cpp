#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "formats/dot_dialect.hpp"
#include "formats/dot_escapes.hpp"
#include "formats/listed_automaton.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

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
    if (label.contains(" >= ") || label.contains(" < ")) {
      text.fail(edge.line, "this FlexFringe model is no DFA: the edge tests an attribute");
    }
    return label.substr(0, label.find_first_of(" \n"));
  }
  if (dialect != DotStates::Dialect::openfst) return label;
  if (const std::size_t slash = label.rfind('/');
      slash != std::string_view::npos && is_weight(label.substr(slash + 1))) {
    label = label.substr(0, slash);
  }
  if (label.size() < 3 || !label.contains(':')) return label;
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
  const bool spaced = label.contains(", ");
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

struct EdgeLabel {
  std::vector<std::string> inputs;
  std::string output = {};
};

/// "input/output", or as LearnLib draws it in HTML: "input | input<br />output".
EdgeLabel mealy_label(const Text& text, const DotGraph::Edge& edge, bool ours) {
  const std::string_view label = edge.label;
  const auto part = [&](std::string_view raw) { return dot_unescaped(ours ? raw : trimmed(raw)); };
  EdgeLabel parts;
  if (const std::size_t tag = ours ? label.npos : label.find("<br"); tag != label.npos) {
    std::string_view inputs = label.substr(0, tag);
    for (std::string_view input; !(input = take_token(inputs, "|")).empty();)
      parts.inputs.push_back(part(input));
    parts.output = part(label.substr(std::min(label.find('>', tag), label.size() - 1) + 1));
  } else if (const std::size_t slash = label.find('/'); slash != label.npos) {
    parts = {{part(label.substr(0, slash))}, part(label.substr(slash + 1))};
  }
  if (parts.inputs.empty())
    text.fail(edge.line, "an edge of a Mealy machine is labelled INPUT/OUTPUT");
  if (parts.output.empty()) parts.output = "ε";
  return parts;
}

void add_edges(const Text& text, const DotGraph& graph, const DotStates& marks,
               const std::vector<State>& states, ListedAutomaton& automaton) {
  const bool ours = marks.dialect == DotStates::Dialect::own;
  std::set<std::string_view> whole_labels;
  for (const DotGraph::Edge& edge : graph.edges) whole_labels.insert(trimmed(edge.label));
  for (const DotGraph::Edge& edge : graph.edges) {
    if (&edge == marks.arrow) continue;
    if (states[edge.source] == kNoState || states[edge.target] == kNoState) {
      text.fail(edge.line, "the node that marks the start has a second edge");
    }
    EdgeLabel label = marks.machine == Machine::mealy ? mealy_label(text, edge, ours)
                                                      : EdgeLabel{{dot_unescaped(edge.label)}};
    if (!ours && marks.machine != Machine::mealy) {
      const auto listed =
          symbols_listed(bare_symbol(text, edge, label.inputs[0], marks.dialect), whole_labels);
      label.inputs = std::vector<std::string>(listed.begin(), listed.end());
    }
    for (const std::string& symbol : label.inputs) {
      if (symbol.empty() || (!ours && is_epsilon(symbol))) {
        text.fail(edge.line, "this is an NFA, and a DFA is needed: the edge reads no symbol");
      }
      automaton.add_edge(states[edge.source], symbol, states[edge.target], edge.line, label.output);
    }
  }
}

/// Of our own files. A state or an edge that a user added has none.
void read_counts(const Text& text, const DotGraph& graph, const std::vector<State>& states,
                 Dfa& dfa) {
  const auto read = [&](std::string_view numbers, std::size_t line, std::span<double> into) {
    for (double& count : into) count = parse_number<double>(take_token(numbers)).value_or(-1);
    if (!trimmed(numbers).empty() || std::ranges::min(into) < 0)
      text.fail(line, fmt::format("`counts` must hold {} numbers of 0 or more", into.size()));
  };
  const std::size_t classes = dfa.labelling().size();
  Counts counts;
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].attributes.counts.empty() || states[node] == kNoState) continue;
    counts.ends.resize(dfa.states() * classes);
    read(graph.nodes[node].attributes.counts, 0, {&counts.ends[states[node] * classes], classes});
  }
  if (counts.ends.empty()) return;
  for (const DotGraph::Edge& edge : graph.edges) {
    if (edge.counts.empty() || states[edge.source] == kNoState || dfa.is_mealy()) continue;
    counts.uses.resize(dfa.states() * dfa.symbols());
    const Symbol symbol = dfa.alphabet().find(dot_unescaped(edge.label));
    read(edge.counts, edge.line, {&counts.uses[states[edge.source] * dfa.symbols() + symbol], 1});
  }
  naming(text.name(), [&] { dfa.set_counts(std::move(counts)); });
}

/// Our own files list them, with slashes between.
Labelling declared_classes(const Text& text, std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t end = 0; !list.empty(); list.remove_prefix(std::min(end + 1, list.size()))) {
    end = std::min(list.find('/'), list.size());
    names.push_back(dot_unescaped(list.substr(0, end)));
  }
  return naming(text.name(), [&] { return Labelling(names); });
}

}  // namespace

AutomatonFile parse_dot(const Text& text, const Context& context) {
  const DotGraph graph = parse_dot_graph(text);
  const DotStates marks = dot_states(text, graph);
  const bool ours = marks.dialect == DotStates::Dialect::own;
  ListedAutomaton automaton(text, marks.machine == Machine::moore   ? Traces::moore
                                  : marks.machine == Machine::mealy ? Traces::mealy
                                                                    : Traces::none);
  if (marks.machine == Machine::classifier ||
      (ours && marks.machine == Machine::acceptor && !graph.attributes.classes.empty())) {
    automaton.declare_classes(declared_classes(text, graph.attributes.classes));
  }
  automaton.state_named(graph.nodes[marks.start].name);
  std::vector<State> states(graph.nodes.size(), kNoState);
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    if (marks.arrow != nullptr && node == marks.arrow->source) continue;
    states[node] = automaton.state_named(graph.nodes[node].name);
    if (marks.machine == Machine::acceptor) {
      if (marks.accepting[node]) automaton.accept(states[node]);
    } else if (marks.machine != Machine::mealy) {
      const std::optional<std::string_view> output = output_of(graph.nodes[node]);
      if (!output) {
        text.fail(0,
                  fmt::format("other states have an output, as in a Moore machine, and {} has none",
                              quoted_excerpt(graph.nodes[node].name)));
      }
      automaton.set_label(states[node], output->empty() ? "ε" : dot_unescaped(*output));
    }
  }
  add_edges(text, graph, marks, states, automaton);
  Dfa dfa = automaton.to_dfa(context);
  if (!ours && marks.machine == Machine::acceptor &&
      !std::ranges::contains(marks.accepting, true)) {
    text.fail(0, "no state is marked as accepting; give those that are shape=doublecircle");
  }
  if (marks.machine == Machine::acceptor && !dfa.labelling().binary())
    text.fail(0, "a DFA has two classes");
  if (marks.machine == Machine::classifier && !dfa.labelling().binary())
    dfa.set_fallback(dfa.labelling().find(dot_unescaped(graph.attributes.fallback)));
  if (ours) read_counts(text, graph, states, dfa);
  return {std::move(dfa), Splitting::parse(dot_unescaped(graph.attributes.symbols))};
}

}  // namespace nerode
