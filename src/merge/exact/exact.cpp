#include "nerode/merge/exact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/progress_timer.hpp"
#include "core/teamwork.hpp"
#include "merge/engine/cut_short.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/engine/stop_poll.hpp"
#include "merge/engine/working_set.hpp"
#include "merge/exact/walk_code.hpp"
#include "merge/greedy/greedy.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/merge/beam.hpp"

namespace nerode::merge {
namespace {

constexpr std::size_t kStepsBeforeBeam = 500'000;
constexpr std::size_t kStepsBetweenNews = 1024;
constexpr std::size_t kQuickBeamWidth = 16;

/// `exact_walk` tries automata with up to this many states more than the smallest,
constexpr std::size_t kSpareStates = 2;
/// for about this many steps over a symbol: their number can be astronomical.
constexpr std::size_t kWalkBudget = 20'000'000;
constexpr std::size_t kStepsADecision = 20;

/// Depth-first search for the ways to settle every blue node that has `flags` within `limit` red
/// states. Ends with the fringe at the first one for which `accept` is true, or where it began if
/// there is none. Gives up, anywhere, once `stop` is true.
template <typename Accept, typename Stop>
bool settle_within(Fringe& fringe, std::size_t limit, Cell flags, Accept accept, Stop stop) {
  const std::size_t start = fringe.decisions().size();
  for (Decision next{fringe.heaviest_blue(flags), 0}; !stop();) {
    const std::size_t reds = fringe.reds().size();
    const bool settled = next.blue == fringe.blues().size();
    if (settled && accept()) return true;
    if (settled || next.red > reds || next.red == limit) {
      if (fringe.decisions().size() == start) return false;
      const Decision last = fringe.decisions().back();
      fringe.undo();
      const auto tried = std::min(last.red, static_cast<std::uint32_t>(fringe.reds().size()));
      next = {last.blue, tried + 1};
    } else if (fringe.decide({next.blue, next.red == reds ? Decision::kPromote : next.red}) ==
               kConflict) {
      ++next.red;
    } else {
      next = {fringe.heaviest_blue(flags), 0};
    }
  }
  return false;
}

/// Completes an acceptor with no new state: by its dead state if it has one, or else by loops.
Dfa complete_in_place(Dfa dfa) {
  const State dead = dfa.dead_state();
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      if (dfa.next(state, symbol) != kNoState) continue;
      dfa.set_next(state, symbol, dead == kNoState ? state : dead);
    }
  }
  return minimise(dfa);
}

/// A search that is not over at once may well be cut short, so it pays for a better upper bound.
Learned quick_beam(const Sample& sample, const Context& context) {
  Context own = without_news(without_team(context));
  own.seed = kDefaultSeed;
  return beam(sample, {kQuickBeamWidth}, own);
}

Learned smallest(const Sample& sample, const Tree& tree, bool trim, const Context& context) {
  const auto result = [&](const Fringe& fringe) {
    const Dfa partial = partial_dfa(tree, fringe.merger().nodes(), 0);
    return trim || !partial.labelling().binary() ? finished(tree, partial)
                                                 : complete_in_place(partial);
  };
  const auto size = [&](const Dfa& dfa) {
    return dfa.states() - (trim && dfa.dead_state() != kNoState ? 1 : 0);
  };

  Fringe fringe(tree);
  if (!merge_by_evidence(tree, fringe, context)) return cut_short(tree, fringe.merger());
  Learned best{result(fringe)};
  fringe.go_to({});

  StopPoll poll(context);
  ProgressTimer timer;
  std::size_t upper_bound = size(best.dfa);
  std::size_t steps = 0;
  const auto stop = [&] {
    if (++steps == kStepsBeforeBeam) {
      context.keep(best.dfa);
      Learned found = quick_beam(sample, context);
      if (found.consistent && size(found.dfa) < upper_bound) best.dfa = std::move(found.dfa);
      upper_bound = size(best.dfa);
      context.keep(best.dfa);
    }
    if (steps % kStepsBetweenNews == 0 && timer.due()) {
      context.inform(fmt::format("exact: the smallest automaton has {} to {} states",
                                 best.lower_bound, upper_bound));
    }
    // Of the many trim automata that tie on a small sample, take the first in the search's order.
    const bool bounds_meet =
        best.lower_bound == upper_bound && (!trim || steps >= kStepsBeforeBeam);
    return bounds_meet || poll.due(fringe.merger());
  };
  for (best.lower_bound = std::min<std::size_t>(1, upper_bound); upper_bound > 0;
       ++best.lower_bound) {
    if (settle_within(fringe, best.lower_bound, trim ? kLive : 0, [] { return true; }, stop)) {
      best.dfa = result(fringe);
      break;
    }
    if (poll.stopped() || best.lower_bound == upper_bound) break;
  }
  best.minimal = best.lower_bound == size(best.dfa);
  best.timed_out = !best.minimal;
  return best;
}

Learned likeliest(const Sample& sample, const Context& context) {
  const Tree tree(sample, context);
  Learned best = smallest(sample, tree, true, context);
  if (best.timed_out || best.lower_bound == 0) return best;

  Fringe fringe(tree);
  StopPoll poll(context);
  std::size_t steps = 0;
  double shortest = std::numeric_limits<double>::infinity();
  const auto stop = [&] {
    steps += kStepsADecision;
    return steps > kWalkBudget || poll.due(fringe.merger());
  };
  for (std::size_t states = best.lower_bound; states <= best.lower_bound + kSpareStates; ++states) {
    const auto weigh_solution = [&] {
      if (fringe.reds().size() < states) return false;
      const Dfa dfa = partial_dfa(tree, fringe.merger().nodes(), kLive);
      steps += sample.strings().symbols().size() + tree.cells().size() +
               kStepsADecision * states * dfa.symbols();
      if (const double bits = walk_code_length(dfa, sample); bits < shortest) {
        shortest = bits;
        best.dfa = minimise(dfa);
        best.minimal = states == best.lower_bound;
      }
      return false;
    };
    settle_within(fringe, states, kLive, weigh_solution, stop);
  }
  best.timed_out = poll.stopped();
  return best;
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

Learned exact(const Sample& sample, const Context& context) {
  return merge::on_working_set(sample, [&](const Sample& part) {
    return merge::smallest(part, merge::Tree(part, context), false, context);
  });
}

Learned exact_trim(const Sample& sample, const Context& context) {
  require_two_classes(sample, "exact-trim");
  return merge::smallest(sample, merge::Tree(sample, context), true, context);
}

Learned exact_walk(const Sample& sample, const Context& context) {
  require_two_classes(sample, "exact-walk");
  return merge::likeliest(sample, context);
}

}  // namespace nerode
