#include "nerode/learn/auto.hpp"

#include <algorithm>
#include <cmath>

#include "core/teamwork.hpp"
#include "learn/auto/contest.hpp"
#include "learn/auto/estimate.hpp"
#include "learn/auto/settings.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/merge/counts.hpp"
#include "nerode/merge/edsm.hpp"

namespace nerode {
namespace {

double whole_effort(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  if (options.effort) return *options.effort;
  if (std::isfinite(context.time_limit)) return kAuto.effort_a_second * context.time_limit;
  const double share = static_cast<double>(sample.size()) / kAuto.strings_for_full_effort;
  return std::clamp(kUsualEffort * share * share, kAuto.least_effort, kUsualEffort);
}

double effort_for(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  return options.effort_left(whole_effort(sample, options, context));
}

/// Where one learner alone applies, it only needs its estimate.
Choice with_estimate(Choice choice, const Sample& sample, const Context& context,
                     const std::function<Dfa(const Sample&)>& learn_again) {
  if (anyone(context.team, choice.learned.timed_out)) return choice;
  const double accuracy = accuracy_from(tally_by_folds(sample, context.seed, learn_again));
  if (!anyone(context.team, context.should_stop())) choice.estimated_accuracy = accuracy;
  return choice;
}

Choice choose_for_traces(const Sample& traces, const Context& context) {
  const Context silent = without_news(context);
  return with_estimate({edsm(traces, context), "edsm"}, traces, context,
                       [&](const Sample& training) { return edsm(training, silent).dfa; });
}

Choice choose_for_runs(const Sample& runs, double effort, PosteriorOptions options,
                       const Context& context) {
  const Context silent = without_news(context);
  const PosteriorOptions again{
      options.max_states,
      kAuto.last_look * effort / static_cast<double>(folds_held_out(runs.size()))};
  options.effort = (1 - kAuto.last_look) * effort;
  options.spent = 0;
  return with_estimate({walks(runs, options, context), "walks"}, runs, context,
                       [&](const Sample& training) { return walks(training, again, silent).dfa; });
}

}  // namespace

Choice choose_automaton(const Sample& sample, const PosteriorOptions& options,
                        const Context& context) {
  if (sample.traces() != Traces::none) {
    if (options.max_states) throw InputError("‹max-states› does not apply to traces");
    return choose_for_traces(sample, context);
  }
  if (all_positive(sample))
    return choose_for_runs(sample, effort_for(sample, options, context), options, context);
  std::optional<Sample> labelled = without_repeats(sample);
  const bool consistent = labelled.has_value();
  if (!consistent) labelled = random_part(sample, SIZE_MAX, context.seed);
  if (labelled->size() == 0) throw InputError("there is no labelled string to learn from");
  return run_contest(*labelled, sample, consistent, effort_for(*labelled, options, context),
                     options, context);
}

bool only_memorises(const Dfa& dfa, const Sample& sample) {
  if (dfa.states() < kAuto.memorising_states || sample.traces() != Traces::none ||
      all_positive(sample))
    return false;
  // Most automata are too small to need the pass over the strings.
  const auto most = static_cast<double>(dfa.states() * dfa.symbols()) * std::log(dfa.states());
  if (most < 0.5 * static_cast<double>(sample.size() - sample.count(commonest_label(sample))))
    return false;
  return explanation(dfa, sample).length() >
         explanation(baseline_automaton(sample), sample).length();
}

}  // namespace nerode
