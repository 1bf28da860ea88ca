#include "formats/dot_dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "formats/label_words.hpp"

namespace nerode {
namespace {

/// An edge from a node that is no state; null if there is none.
const DotGraph::Edge* start_arrow(const Text& text, const DotGraph& graph) {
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
    const bool labelled =
        !edge.label.empty() && edge.label != "start" && !source.name.starts_with("__start");
    if (is_state[edge.source] && (!marker || labelled)) continue;
    if (arrow != nullptr) {
      text.fail(edge.line, "this is an NFA, and a DFA is needed: it has a second start state");
    }
    arrow = &edge;
  }
  return arrow;
}

/// OpenFst's fstdraw has no arrow, and makes the start bold.
std::size_t bold_start(const Text& text, const DotGraph& graph) {
  const auto is_bold = [](const DotGraph::Node& node) { return node.attributes.style == "bold"; };
  if (std::ranges::count_if(graph.nodes, is_bold) != 1) {
    text.fail(0, "no start state is marked; add a line like '__start0 -> s0;'");
  }
  return std::ranges::find_if(graph.nodes, is_bold) - graph.nodes.begin();
}

bool has_double_outline(const DotGraph::Node& node) {
  return node.attributes.shape.starts_with("double") || node.attributes.peripheries == "2";
}

bool has_final_counts(const DotGraph::Node& node) {
  return node.attributes.label.contains(" fin: ");
}

/// FlexFringe counts the strings of each class that end in a state: "3 #9 fin: 0:1 , 1:4 , path:".
bool mostly_ends_positives(const Text& text, const DotGraph::Node& node) {
  if (!has_final_counts(node)) return false;
  std::string_view counts = node.attributes.label.substr(node.attributes.label.find(" fin: ") + 6);
  counts =
      counts.substr(0, std::min({counts.find('\n'), counts.find("\\n"), counts.find("path:")}));
  double surplus = 0;
  for (std::string_view entry; !(entry = take_token(counts, ",")).empty();) {
    const auto label = parse_label(take_token(entry, ":"));
    const auto count = parse_count(entry);
    if (!label || !count) {
      text.fail(0, fmt::format("this FlexFringe model is no DFA: its states do not count two "
                               "classes such as 1 and 0, as in {}",
                               quoted_excerpt(node.attributes.label)));
    }
    surplus += (label == Label::positive ? 1 : -1) * static_cast<double>(*count);
  }
  return surplus > 0;
}

bool has_outputs_on_edges(const DotGraph& graph, const DotGraph::Edge* arrow) {
  const auto has_output = [&](const DotGraph::Edge& edge) {
    return &edge == arrow || holds_any(edge.label, "/") || edge.label.contains("<br");
  };
  return graph.edges.size() > 1 && std::ranges::all_of(graph.edges, has_output);
}

}  // namespace

std::optional<std::string_view> output_of(const DotGraph::Node& node) {
  std::string_view label = node.attributes.label;
  const std::size_t mark = label.find_first_of("|/");
  if (mark == std::string_view::npos) return std::nullopt;
  if (label.starts_with('{') && label.ends_with('}')) label.remove_suffix(1);
  return trimmed(label.substr(mark + 1));
}

DotStates dot_states(const Text& text, const DotGraph& graph) {
  DotStates states{.arrow = start_arrow(text, graph)};
  states.start = states.arrow != nullptr ? states.arrow->target : bold_start(text, graph);
  if (states.arrow == nullptr) states.dialect = DotStates::Dialect::openfst;
  std::ranges::transform(graph.nodes, std::back_inserter(states.accepting), has_double_outline);
  if (const auto* own = std::ranges::find(kOwnDotComments, graph.attributes.comment);
      own != kOwnDotComments.end()) {
    states.dialect = DotStates::Dialect::own;
    states.machine = static_cast<Machine>(own - kOwnDotComments.begin());
  } else if (std::ranges::any_of(graph.nodes, has_double_outline)) {
    return states;
  } else if (std::ranges::any_of(graph.nodes, has_final_counts)) {
    states.dialect = DotStates::Dialect::flexfringe;
    states.accepting.clear();
    std::ranges::transform(
        graph.nodes, std::back_inserter(states.accepting),
        [&](const DotGraph::Node& node) { return mostly_ends_positives(text, node); });
  } else if (std::ranges::any_of(graph.nodes,
                                 [](const auto& node) { return output_of(node).has_value(); })) {
    states.machine = Machine::moore;
  } else if (states.arrow != nullptr && has_outputs_on_edges(graph, states.arrow)) {
    states.machine = Machine::mealy;
  }
  return states;
}

}  // namespace nerode
