#include "nerode/merge/exact.hpp"

#include <vector>

#include "merge/greedy.hpp"
#include "merge/stop_poll.hpp"
#include "nerode/automata/minimise.hpp"

namespace nerode::merge {
namespace {

/// Depth-first search for a way to settle every blue node that has `flags` within `limit` red
/// states. Leaves the fringe at the solution, or where it began if there is none.
bool settle_within(Fringe& fringe, std::size_t limit, Cell flags, StopPoll& poll) {
  std::vector<Decision> path;
  Decision next{fringe.heaviest_blue(flags), 0};
  while (next.blue < fringe.blues().size()) {
    if (poll.due(1)) return false;
    const std::size_t reds = fringe.reds().size();
    if (next.red > reds || next.red == limit) {
      if (path.empty()) return false;
      fringe.undo();
      next = {path.back().blue, path.back().red + 1};
      path.pop_back();
    } else if (fringe.decide({next.blue, next.red == reds ? Decision::kPromote : next.red}) ==
               kConflict) {
      ++next.red;
    } else {
      path.push_back(next);
      next = {fringe.heaviest_blue(flags), 0};
    }
  }
  return true;
}

/// The rejecting state that no transition leaves, or kNoState.
State dead_state(const Dfa& dfa) {
  for (State state = 0; state < dfa.states(); ++state) {
    bool dead = !dfa.accepting(state);
    for (Symbol symbol = 0; dead && symbol < dfa.symbols(); ++symbol) {
      dead = dfa.next(state, symbol) == state || dfa.next(state, symbol) == kNoState;
    }
    if (dead) return state;
  }
  return kNoState;
}

/// Completes the automaton with no new state: by its dead state if it has one, or else by loops.
Dfa complete_in_place(Dfa dfa) {
  const State dead = dead_state(dfa);
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      if (dfa.next(state, symbol) != kNoState) continue;
      dfa.set_next(state, symbol, dead == kNoState ? state : dead);
    }
  }
  return minimise(dfa);
}

Learned smallest(const Sample& sample, bool trim, const Context& context) {
  const Tree tree(sample);
  const auto result = [&](const Fringe& fringe) {
    const Dfa partial = partial_dfa(tree, fringe.folder().cells(), 0);
    return trim ? minimise(partial) : complete_in_place(partial);
  };
  const auto size = [&](const Dfa& dfa) {
    return dfa.states() - (trim && dead_state(dfa) != kNoState ? 1 : 0);
  };

  Fringe fringe(tree);
  merge_by_evidence(tree, fringe, context);
  Learned best{result(fringe)};
  fringe.go_to({});

  StopPoll poll(context);
  const std::size_t upper_bound = size(best.dfa);
  for (best.lower_bound = std::min<std::size_t>(1, upper_bound);
       best.lower_bound <= upper_bound && upper_bound > 0; ++best.lower_bound) {
    // RPNI's terms ask for the first solution in the search's order, not for EDSM's.
    if (best.lower_bound == upper_bound && !trim) break;
    if (settle_within(fringe, best.lower_bound, trim ? kLive : 0, poll)) {
      best.dfa = result(fringe);
      break;
    }
    if (poll.stopped()) break;
  }
  best.minimal = best.lower_bound == size(best.dfa);
  best.timed_out = !best.minimal;
  return best;
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

Learned exact(const Sample& sample, const Context& context) {
  return merge::smallest(sample, false, context);
}

Learned exact_trim(const Sample& sample, const Context& context) {
  return merge::smallest(sample, true, context);
}

}  // namespace nerode
