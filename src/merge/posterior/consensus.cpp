#include "merge/posterior/consensus.hpp"

#include <vector>

#include "core/teamwork.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/posterior/beam_pass.hpp"
#include "merge/posterior/beam_settings.hpp"
#include "merge/posterior/most_typical.hpp"

namespace nerode::merge {
namespace {

Hypothesis sure_part(const Hypothesis& hypothesis, Brancher& brancher) {
  brancher.fringe().go_to({});
  Hypothesis sure = brancher.hypothesis();
  double before = sure.score;
  for (const Decision decision : hypothesis.decisions) {
    brancher.fringe().decide(decision);
    const double after = brancher.posterior().score(brancher.fringe());
    if (after > before + kBeamSettings.sure_gain) sure = brancher.hypothesis();
    before = after;
  }
  return sure;
}

}  // namespace

std::optional<Dfa> consensus(const Sample& sample, const Tree& tree, std::span<Brancher> branchers,
                             const Hypothesis& hypothesis, std::size_t most_states,
                             const Context& context) {
  const Hypothesis start = sure_part(hypothesis, branchers[0]);
  const Context alone = without_team(context);
  const auto draws = share_among_team<Decision>(
      kBeamSettings.draws, branchers.size(), context.team,
      [&](std::size_t draw, std::size_t thread) {
        const auto end = beam_pass(branchers.subspan(thread, 1), start,
                                   {kBeamSettings.draw_width, true, draw}, alone);
        return end ? end->decisions : Decisions();
      });
  if (anyone(context.team, context.should_stop())) return std::nullopt;

  std::vector<Dfa> automata(draws.size());
  parallel_for(draws.size(), branchers.size(), [&](std::size_t draw, std::size_t thread) {
    branchers[thread].fringe().go_to(draws[draw]);
    automata[draw] = quotient_of(tree, branchers[thread].fringe().merger().nodes());
  });
  return most_typical(automata, sample, most_states, context);
}

}  // namespace nerode::merge
