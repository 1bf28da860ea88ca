#include "formats/dot_dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "formats/label_reader.hpp"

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
    if (is_state[edge.source] && (!marker || (!edge.label.empty() && edge.label != "start")))
      continue;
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
  return node.attributes.label.find(" fin: ") != std::string_view::npos;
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

/// Of a Moore machine's state: AALpy writes "s0|output", and LearnLib "0 / output".
std::optional<std::string_view> output_of(const DotGraph::Node& node) {
  std::string_view label = node.attributes.label;
  const std::size_t mark = label.find_first_of("|/");
  if (mark == std::string_view::npos) return std::nullopt;
  if (label.starts_with('{') && label.ends_with('}')) label.remove_suffix(1);
  return trimmed(label.substr(mark + 1));
}

/// A Moore machine whose outputs say yes or no is a DFA.
bool outputs_yes(const Text& text, const DotGraph::Node& node) {
  const std::optional<std::string_view> output = output_of(node);
  if (!output || equal_in_any_case(*output, "off")) return false;
  const std::optional<Label> label =
      equal_in_any_case(*output, "on") ? Label::positive : parse_label(*output);
  if (!label) {
    text.fail(0, fmt::format("this is a Moore machine, and a DFA is needed: a state has an output "
                             "other than yes or no, as in {}",
                             quoted_excerpt(node.attributes.label)));
  }
  return label == Label::positive;
}

void refuse_mealy(const Text& text, const DotGraph& graph, const DotGraph::Edge* arrow) {
  const auto has_output = [&](const DotGraph::Edge& edge) {
    return &edge == arrow || edge.label.find('/') != std::string_view::npos;
  };
  const auto edge =
      std::ranges::find_if(graph.edges, [&](const auto& each) { return &each != arrow; });
  if (edge == graph.edges.end() || !std::ranges::all_of(graph.edges, has_output)) return;
  text.fail(
      edge->line,
      fmt::format(
          "this is a Mealy machine, and a DFA is needed: no state accepts, and each edge has an "
          "output, as in {}",
          quoted_excerpt(edge->label)));
}

}  // namespace

DotStates dot_states(const Text& text, const DotGraph& graph, bool ours) {
  DotStates states{.arrow = start_arrow(text, graph)};
  states.start = states.arrow != nullptr ? states.arrow->target : bold_start(text, graph);
  if (states.arrow == nullptr) states.dialect = DotStates::Dialect::openfst;
  const auto mark_accepting = [&](const auto& accepts) {
    for (const DotGraph::Node& node : graph.nodes) states.accepting.push_back(accepts(node));
  };
  if (ours || std::ranges::any_of(graph.nodes, has_double_outline)) {
    mark_accepting(has_double_outline);
  } else if (std::ranges::any_of(graph.nodes, has_final_counts)) {
    states.dialect = DotStates::Dialect::flexfringe;
    mark_accepting([&](const DotGraph::Node& node) { return mostly_ends_positives(text, node); });
  } else {
    refuse_mealy(text, graph, states.arrow);
    mark_accepting([&](const DotGraph::Node& node) { return outputs_yes(text, node); });
  }
  return states;
}

}  // namespace nerode
