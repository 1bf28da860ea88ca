#include "merge/engine/quotient.hpp"

#include <unordered_map>

#include "nerode/automata/guess.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::merge {

Dfa partial_dfa(const Tree& tree, Nodes folded, Cell flags, std::size_t most_states) {
  const std::span<const Cell> cells = folded.cells;
  Dfa dfa(tree.alphabet(), 1, tree.sample().labelling());
  std::unordered_map<Node, State> state_of{{kRoot, 0}};
  std::vector<Node> nodes{kRoot};
  // A tree that hangs from a red state and holds only rejected strings is as good as no transition.
  const Cell matters = (cells[kRoot] & kRed) != 0 ? kRed | kLive : ~Cell{0};
  for (State state = 0; state < nodes.size() && nodes.size() <= most_states; ++state) {
    tree.for_each_transition(cells, nodes[state], [&](Symbol symbol, Node child) {
      if (dfa.is_mealy()) {
        dfa.set_output(state, symbol, folded.label(child));
        child = child_of(cells[child], 0);
      }
      if ((cells[child] & flags) != flags || (cells[child] & matters) == 0) return;
      if (nodes.size() > most_states) return;
      const auto [entry, added] = state_of.try_emplace(child, static_cast<State>(nodes.size()));
      if (added) {
        nodes.push_back(child);
        dfa.add_state();
      }
      dfa.set_next(state, symbol, entry->second);
    });
  }
  for (State state = 0; state < dfa.states(); ++state) {
    if (const Label label = folded.label(nodes[state]); label != Label::unknown)
      dfa.set_label(state, label);
  }
  return dfa;
}

Dfa finished(const Tree& tree, const Dfa& partial) {
  if (partial.labelling().binary()) return minimise(partial);
  const Label usual = commonest_label(tree.sample());
  Dfa complete = guess_what_is_missing(partial, usual);
  if (tree.sample().traces() == Traces::none) complete.set_fallback(usual);
  return minimise(complete);
}

}  // namespace nerode::merge
