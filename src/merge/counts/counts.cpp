#include "nerode/merge/counts.hpp"

#include <fmt/format.h>

#include "merge/counts/count_search.hpp"
#include "merge/counts/noisy_labels.hpp"
#include "merge/counts/walk_likelihood.hpp"
#include "nerode/automata/guess.hpp"
#include "nerode/automata/label_states.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/merge/dufa.hpp"
#include "nerode/merge/edsm.hpp"

namespace nerode::merge {
namespace {

Dfa automaton_of(const Skeleton& skeleton, const Sample& sample, bool missing_rejects) {
  Dfa dfa(sample.alphabet(), skeleton.states(), sample.labelling());
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      dfa.set_next(state, symbol, skeleton.next[state * skeleton.symbols + symbol]);
  }
  const Label usual = missing_rejects ? Label::negative : commonest_label(sample);
  label_states_by_vote(dfa, sample, usual);
  return minimise(missing_rejects ? dfa : guess_what_is_missing(dfa, usual));
}

template <typename Likelihood>
Learned by_counts(const Sample& sample, std::size_t most_states, const Context& context) {
  const bool missing_rejects = Likelihood::kCountsTransitions && sample.labelling().binary();
  CountSearch<Likelihood> search(sample, most_states, context);
  const bool finished = search.run([&](const Scored& best) {
    if (context.team.rank != 0) return;
    context.inform(fmt::format("best so far has {} states, and a log posterior of {:.0f}",
                               best.skeleton.states(), best.score));
    if (context.keep_best) context.keep_best(automaton_of(best.skeleton, sample, missing_rejects));
  });
  if (search.best().score == -HUGE_VAL) return edsm(sample, without_team(context));
  return {automaton_of(search.best().skeleton, sample, missing_rejects), !finished};
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

Learned noisy(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  require_classes(sample, "noisy");
  const std::size_t most_states = options.max_states.value_or(SIZE_MAX);
  return sample.labelling().size() <= 2
             ? merge::by_counts<merge::NoisyLabels>(sample, most_states, context)
             : merge::by_counts<merge::NoisyClasses>(sample, most_states, context);
}

Learned walks(const Sample& sample, const Context& context) {
  require_classes(sample, "walks");
  Vote vote = vote_on_labels(sample);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Label label = sample.labels()[row];
    if (label == Label::unknown || label == vote.winner_at(row) || sample.weight(row) == 0)
      continue;
    refuse_contradictions(sample, {});
    break;
  }
  const Sample distinct(sample.alphabet(), std::move(vote.distinct.strings),
                        std::move(vote.winners), {}, sample.labelling());
  return merge::by_counts<merge::WalkLikelihood>(distinct, SIZE_MAX, context);
}

}  // namespace nerode
