#pragma once

#include <atomic>

#include "merge/counts/counting_fringe.hpp"
#include "merge/counts/destroy.hpp"
#include "merge/posterior/teamwork.hpp"

namespace nerode::merge {

/// A hypothesis with the parameters that it was scored under.
struct Scored {
  Skeleton skeleton;
  std::size_t setting = 0;
  ShapePrior prior = {};
  double score = -HUGE_VAL;  ///< The log of the prior times the likelihood.
};

template <typename Likelihood>
double log_likelihood(const Likelihood& likelihood, const Skeleton& skeleton, const auto& counts) {
  double sum = likelihood.constant();
  for (const auto& of_state : counts) sum += likelihood.state(of_state);
  for (const std::uint32_t uses : skeleton.uses) sum += likelihood.transition(uses);
  return sum;
}

/// Takes the best branch until none is left; with `noise`, one drawn by its odds. Gives the result
/// under the fringe's parameters, of which `setting` is one. It has no score after a stop, or past
/// `most_work`.
template <typename Likelihood>
Scored completed(CountingFringe<Likelihood>& fringe, std::size_t setting, Random* noise,
                 std::size_t most_work, const Context& context) {
  constexpr float kNoChanceBits = 12;
  for (auto branches = fringe.branch(); !branches.empty(); branches = fringe.branch()) {
    if (fringe.work() > most_work || context.should_stop()) return {};
    const float top = std::ranges::max(branches, {}, &Branch::gain).gain;
    std::pair<double, Decision> best{-HUGE_VAL, {}};
    for (const Branch& branch : branches) {
      if (branch.gain < top - kNoChanceBits) continue;
      const double gain =
          branch.gain - (noise == nullptr ? 0 : std::log2(-std::log1p(-noise->uniform())));
      if (gain > best.first) best = {gain, branch.decision};
    }
    fringe.decide(best.second);
  }
  auto [skeleton, counts] = fringe.reached();
  const double score =
      log_likelihood(fringe.likelihood(), skeleton, counts) + fringe.prior().log_chance(skeleton);
  return {std::move(skeleton), setting, fringe.prior(), score};
}

/// Destroys part of a hypothesis, merges again, and keeps the result by Metropolis' rule. Threads
/// and ranks take the next steps side by side, and those after the first that is kept do not count.
/// So the chain is the same as on one thread.
template <typename Likelihood>
class RebuildChain {
 public:
  RebuildChain(std::span<CountingFringe<Likelihood>> fringes, const Context& context)
      : fringes_(fringes), context_(context) {}

  /// Takes steps, up to one that changes `current` or uses up `most_work`. Gives their work. The
  /// fringes have the parameters of `current`.
  std::size_t advance(Scored& current, std::size_t most_work) {
    const Team& team = context_.team;
    const std::size_t own_steps = fringes_.size() * (team.size == 1 ? 8 : 2);
    std::vector<Step> steps(own_steps);
    std::vector<Scored> results(own_steps);
    std::atomic<std::size_t> first_kept = own_steps;
    parallel_for(own_steps, fringes_.size(), [&](std::size_t index, std::size_t thread) {
      if (index > first_kept || context_.should_stop()) return;
      steps[index] =
          take_step(index * team.size + team.rank, current, fringes_[thread], results[index]);
      if (steps[index].kept)
        first_kept = std::min(first_kept.load(), index);  // A lost update only wastes a step.
    });

    std::vector<Step> all = gather(team, std::move(steps));
    std::ranges::sort(all, {}, &Step::turn);
    std::size_t work = 0;
    for (const Step& step : all) {
      work += step.work;
      ++steps_taken_;
      if (step.kept)
        adopt(results[step.turn / team.size],
              step.turn % team.size == static_cast<std::size_t>(team.rank), current);
      if (step.kept || work >= most_work) break;
    }
    return work;
  }

 private:
  struct Step {
    std::size_t turn = SIZE_MAX;
    std::size_t work = 0;
    bool kept = false;
  };

  Step take_step(std::size_t turn, const Scored& current, CountingFringe<Likelihood>& fringe,
                 Scored& result) const {
    Random random(context_.seed, "rebuild", steps_taken_ + turn);
    fringe.take_work();
    fringe.start_from(partly_destroyed(current.skeleton, random));
    result =
        completed(fringe, current.setting, random.coin() ? &random : nullptr, SIZE_MAX, context_);
    return {turn, fringe.take_work() + kWorkOfAStep,
            result.skeleton.next != current.skeleton.next &&
                result.score > current.score + std::log1p(-random.uniform())};
  }

  void adopt(Scored& result, bool own, Scored& current) const {
    current.skeleton.next =
        gather(context_.team, own ? std::move(result.skeleton.next) : std::vector<State>());
    current.skeleton.uses =
        gather(context_.team, own ? std::move(result.skeleton.uses) : std::vector<std::uint32_t>());
    current.score = gather(context_.team, std::vector(own ? 1 : 0, result.score))[0];
  }

  static constexpr std::size_t kWorkOfAStep = 300;

  std::span<CountingFringe<Likelihood>> fringes_;
  const Context& context_;
  std::uint64_t steps_taken_ = 0;
};

}  // namespace nerode::merge
