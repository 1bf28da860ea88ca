#include "formats/listed_automaton.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/label_words.hpp"
#include "nerode/automata/depth.hpp"

namespace nerode {

State ListedAutomaton::state_named(std::string_view name) {
  const auto [entry, added] = states_.try_emplace(name, static_cast<State>(names_.size()));
  if (added) names_.push_back(name);
  return entry->second;
}

void ListedAutomaton::add_edge(State source, std::string_view symbol, State target,
                               std::size_t line, std::string_view output) {
  const Label label = label_named(output, line);
  try {
    edges_.push_back({source, symbols_.symbol_of(symbol), target, line, label});
  } catch (const InputError& error) {
    text_.fail(line, error.what());
  }
}

Label ListedAutomaton::label_named(std::string_view name, std::size_t line) {
  if (name.empty() || name == "?") return Label::unknown;
  const Symbol number = label_names_.symbol_of(name);
  if (number == kMaxOutputs)
    text_.fail(line,
               fmt::format("more than {} different outputs, which is the limit", kMaxOutputs));
  return nth_label(number);
}

void ListedAutomaton::refuse_as_nfa(const Edge& second) const {
  const auto first = std::ranges::find_if(edges_, [&](const Edge& edge) {
    return edge.source == second.source && edge.symbol == second.symbol;
  });
  text_.fail(second.line,
             fmt::format("{}: state {} already has a transition on {}, on line {}",
                         traces_ == Traces::none ? "this is an NFA, and a DFA is needed"
                                                 : "this machine is not deterministic",
                         quoted_excerpt(names_[second.source]),
                         quoted_excerpt(symbols_.texts()[second.symbol]), first->line));
}

Dfa ListedAutomaton::to_dfa(const Context& context) const {
  const Alphabet alphabet(symbols_.texts());
  if (names_.size() * alphabet.size() > kMaxTransitions) {
    text_.fail(0, fmt::format("{} states times {} symbols is past the limit of {}", names_.size(),
                              alphabet.size(), kMaxTransitions));
  }
  const std::vector<Symbol> places = symbols_.places_in(alphabet);
  Labelling labelling = declared_.value_or(Labelling());
  std::vector<Label> labels;
  if (traces_ != Traces::none || !label_names_.texts().empty()) {
    if (!declared_)
      labelling = naming(text_.name(), [&] { return in_order(label_names_.texts(), traces_); });
    labels = Labelling(label_names_.texts(), Traces::moore)
                 .places_in(Labelling(labelling.names(), Traces::moore));
  }
  if (std::ranges::contains(labels, Label::unknown))
    text_.fail(0, "a state has a label that the graph's classes lack");
  Dfa dfa(alphabet, names_.size(), labelling);
  for (const auto& [state, label] : labelled_) {
    if (label != Label::unknown) dfa.set_label(state, translated(label, labels));
  }
  for (const State state : accepting_) dfa.set_accepting(state, true);
  for (const Edge& edge : edges_) {
    const State earlier = dfa.next(edge.source, places[edge.symbol]);
    if (earlier != kNoState && earlier != edge.target) refuse_as_nfa(edge);
    dfa.set_next(edge.source, places[edge.symbol], edge.target);
    if (!dfa.is_mealy()) continue;
    const Label output = translated(edge.output, labels);
    if (earlier != kNoState && dfa.output(edge.source, places[edge.symbol]) != output)
      refuse_as_nfa(edge);
    dfa.set_output(edge.source, places[edge.symbol], output);
  }
  std::vector<bool> reached(dfa.states());
  for (const Depth depth : depths(dfa)) reached[depth.state] = true;
  if (const auto first = std::ranges::find(reached, false); first != reached.end()) {
    context.note(text_.about(
        0, fmt::format(
               "the start is state {}, from which {} of {} states, such as {}, cannot be reached",
               quoted_excerpt(names_[0]), std::ranges::count(reached, false), reached.size(),
               quoted_excerpt(names_[first - reached.begin()]))));
  }
  return dfa;
}

}  // namespace nerode
