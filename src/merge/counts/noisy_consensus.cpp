#include <ranges>

#include "core/teamwork.hpp"
#include "merge/counts/noisy_labels.hpp"
#include "merge/counts/shape_prior.hpp"
#include "merge/counts/transition_sampler.hpp"
#include "merge/posterior/most_typical.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/merge/counts.hpp"

namespace nerode::merge {
namespace {

// Chosen on generated problems of 50 states with wrong labels.
constexpr double kLeastErrorRate = 0.02;
constexpr std::uint32_t kRareUses = 300;
constexpr std::size_t kChains = 4;
constexpr std::size_t kDrawsAChain = 32;
constexpr std::size_t kSweepsADraw = 4;
constexpr double kSamplerWorkASecond = 500e6;

/// The start of a random automaton reaches a share s = 1 - exp(-symbols s) of its states, so the
/// rest are added.
Skeleton with_spare_states(Skeleton skeleton, const Counts& counts, std::size_t most_states,
                           Random random) {
  double reached = 1;
  for (int round = 0; round < 4; ++round)
    reached = -std::expm1(-static_cast<double>(skeleton.symbols) * reached);
  const std::size_t states =
      std::max(skeleton.states(),
               std::min<std::size_t>(std::lround(static_cast<double>(skeleton.states()) / reached),
                                     most_states));
  while (skeleton.next.size() < states * skeleton.symbols)
    skeleton.next.push_back(static_cast<State>(random.below(states)));
  std::ranges::transform(counts.uses, skeleton.uses.begin(), [](double uses) {
    return static_cast<std::uint32_t>(std::min<double>(std::ceil(uses), UINT32_MAX));
  });
  skeleton.uses.resize(skeleton.next.size());
  return skeleton;
}

/// The transitions of one draw after another.
template <typename Likelihood>
std::vector<State> draws_of_chain(TransitionSampler<Likelihood> sampler, std::size_t work_a_draw,
                                  std::size_t most_work, Random random, const Context& context) {
  std::vector<State> draws;
  for (std::size_t draw = 1; draw <= kDrawsAChain; ++draw) {
    for (std::size_t sweep = 0; sweep < kSweepsADraw; ++sweep) {
      for (const std::size_t place : sampler.rare()) {
        if (sampler.work() + draw * work_a_draw > most_work || context.should_stop()) return draws;
        sampler.redraw(place, random);
      }
    }
    draws.append_range(sampler.transitions());
  }
  return draws;
}

template <typename Likelihood>
std::vector<State> all_draws(const Skeleton& start, double error_rate, const Sample& sample,
                             double effort, const Context& context) {
  Likelihood likelihood(sample);
  likelihood.set(
      std::ranges::min(std::views::iota(0UZ, Likelihood::kSettings), {}, [&](std::size_t setting) {
        likelihood.set(setting);
        return std::abs(likelihood.error_rate() - error_rate);
      }));
  const std::size_t work_a_draw = 4 * sample.strings().symbols().size();  // To label its states.
  const TransitionSampler sampler(start, kRareUses, sample, likelihood);
  const auto most_work =
      static_cast<std::size_t>(std::min(effort * kSamplerWorkASecond, 1e18)) / kChains;
  return share_among_team<State>(kChains, context.threads, context.team,
                                 [&](std::size_t chain, std::size_t /*thread*/) {
                                   return draws_of_chain(
                                       sampler, work_a_draw, most_work,
                                       Random(context.seed, "consensus chain", chain), context);
                                 }) |
         std::views::join | std::ranges::to<std::vector>();
}

Dfa typical_draw(const Dfa& best, const Sample& sample, const PosteriorOptions& options,
                 const Context& context) {
  const double error_rate = 1 - tally_of(best, sample).share();
  if (error_rate < kLeastErrorRate || best.states() == 1) return best;
  const Dfa whole = best.completed(sample.alphabet());
  const Skeleton own = skeleton_of(whole, sample, false).value();
  const ShapePrior shape = ShapePrior::fitted(own);
  const Counts counts = count_strings(whole, sample);
  if (shape.loop > 0 || shape.parallel > 0 || std::ranges::min(counts.uses) > kRareUses)
    return best;

  const std::size_t most_states = options.max_states.value_or(SIZE_MAX);
  const Skeleton start =
      with_spare_states(own, counts, most_states, Random(context.seed, "spare states"));
  const auto draw =
      sample.labelling().size() <= 2 ? all_draws<NoisyLabels> : all_draws<NoisyClasses>;
  const std::vector<State> tables = draw(
      start, error_rate, sample, kConsensusShare * options.effort.value_or(kUsualEffort), context);
  if (anyone(context.team, context.should_stop())) return best;

  std::vector<Dfa> draws(1 + tables.size() / start.next.size(), best);
  parallel_for(draws.size() - 1, context.threads, [&](std::size_t number) {
    const auto next = std::span(tables).subspan(number * start.next.size(), start.next.size());
    draws[number + 1] = automaton_of({start.symbols, {next.begin(), next.end()}}, sample, false);
  });
  return most_typical(draws, sample, most_states, context).value_or(best);
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

Dfa noisy_consensus(const Dfa& best, const Sample& sample, const PosteriorOptions& options,
                    const Context& context) {
  return merge::typical_draw(best, sample, options, context);
}

}  // namespace nerode
