#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/dot_dialect.hpp"
#include "formats/dot_escapes.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

Machine machine_of(const Labelling& labelling) {
  if (labelling.traces() == Traces::none)
    return labelling.binary() ? Machine::acceptor : Machine::classifier;
  return labelling.traces() == Traces::moore ? Machine::moore : Machine::mealy;
}

std::string label_attribute(std::string_view plain, std::string_view escaped) {
  // AALpy undoes no escapes, and takes the first "label=" on a line; Graphviz skips the comment.
  const bool fits_comment =
      !holds_any(plain, " \t\r\n],") && !plain.contains("*/") && plain.front() != '"';
  if (escaped == plain || !fits_comment) return fmt::format("label=\"{}\"", escaped);
  return fmt::format("/* label={} */ label=\"{}\"", plain, escaped);
}

std::string graph_attributes(const Dfa& dfa, const Splitting& splitting) {
  const Labelling& labelling = dfa.labelling();
  std::string text =
      fmt::format("comment=\"{}\";\nrankdir=LR;\n",
                  kOwnDotComments.at(static_cast<std::size_t>(machine_of(labelling))));
  const auto escaped = [](std::string_view value) {
    // AALpy takes any line with "->" for an edge, and one with "label" for a state.
    return dot_escaped(value, value.contains("label") ? "/<>l" : "/<>");
  };
  if (splitting.split != Split::automatic)
    text += fmt::format("symbols=\"{}\";\n", escaped(splitting.text()));
  if (labelling == Labelling() || labelling.traces() != Traces::none) return text;
  std::vector<std::string> names = labelling.names();
  std::ranges::transform(names, names.begin(), escaped);
  text += fmt::format("classes=\"{}\";\n", fmt::join(names, "/"));
  if (!labelling.binary() && dfa.fallback() != Label::unknown)
    text += fmt::format("fallback=\"{}\";\n", names[number_of(dfa.fallback())]);
  return text;
}

/// Nothing if the automaton has none of that kind.
std::string counts_attribute(std::span<const double> counts, std::size_t owner, std::size_t each) {
  if (counts.empty()) return "";
  return fmt::format(", counts=\"{}\"", fmt::join(counts.subspan(owner * each, each), " "));
}

std::string state_line(const Dfa& dfa, State state) {
  const std::string counts = counts_attribute(dfa.counts().ends, state, dfa.labelling().size());
  if (dfa.labelling().binary() || dfa.is_mealy()) {
    return fmt::format("s{0} [label=\"s{0}\", shape={1}{2}];\n", state,
                       dfa.accepting(state) ? "doublecircle" : "circle", counts);
  }
  const std::string_view output = dfa.labelling().name(dfa.label(state));
  // A record would take these marks for its own.
  const bool record = !holds_any(output, "|{}<>");
  // AALpy would take a line with "->" for an edge.
  const std::string escaped = dot_escaped(output, output.contains("->") ? " >" : " ");
  return fmt::format("s{0} [label=\"s{0}|{1}\", shape={2}, style=rounded{3}];\n", state, escaped,
                     record ? "record" : "box", counts);
}

}  // namespace

std::string dot_text(const Dfa& dfa, const Splitting& splitting) {
  const Labelling& labelling = dfa.labelling();
  // Other tools have no unknown output, and leave such transitions out.
  const State left_out =
      dfa.fallback() == Label::unknown && dfa.dead_state() != 0 ? dfa.dead_state() : kNoState;
  std::string text = fmt::format("digraph {} {{\n", labelling.binary() ? "dfa" : "machine") +
                     graph_attributes(dfa, splitting);
  for (State state = 0; state < dfa.states(); ++state) {
    if (state != left_out) text += state_line(dfa, state);
  }
  std::vector<std::string> attributes;
  for (const std::string& symbol : dfa.alphabet().texts())
    attributes.push_back(label_attribute(symbol, dot_escaped(symbol)));
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const State target = dfa.next(state, symbol);
      if (target == kNoState || (target == left_out && dfa.output(state, symbol) == Label::unknown))
        continue;
      if (dfa.is_mealy()) {
        const std::string& input = dfa.alphabet().text(symbol);
        const std::string_view output = labelling.name(dfa.output(state, symbol));
        attributes[symbol] = label_attribute(fmt::format("{}/{}", input, output),
                                             dot_escaped(input, "/") + '/' + dot_escaped(output));
      }
      fmt::format_to(std::back_inserter(text), "s{} -> s{} [{}{}];\n", state, target,
                     attributes[symbol],
                     counts_attribute(dfa.counts().uses, state * dfa.symbols() + symbol, 1));
    }
  }
  return text + "__start0 [label=\"\", shape=none];\n__start0 -> s0;\n}\n";
}

}  // namespace nerode
