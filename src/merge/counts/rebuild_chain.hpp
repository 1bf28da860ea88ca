#pragma once

#include "core/rounding.hpp"
#include "core/teamwork.hpp"
#include "merge/counts/counting_fringe.hpp"
#include "merge/counts/destroy.hpp"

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
/// `most_work` or `most_reds`.
template <typename Likelihood>
Scored completed(CountingFringe<Likelihood>& fringe, std::size_t setting, Random* noise,
                 std::size_t most_work, std::size_t most_reds, const Context& context) {
  constexpr float kNoChanceBits = 12;
  for (auto branches = fringe.branch(); !branches.empty(); branches = fringe.branch()) {
    if (fringe.work() > most_work || fringe.reds() > most_reds || context.should_stop()) return {};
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

/// Destroys part of a hypothesis and merges again, a batch of times, and keeps the best result that
/// passes Metropolis' rule. Many threads and ranks take later batches too, and those after the
/// first that has such a result do not count. So the chain is the same as on one thread.
template <typename Likelihood>
class RebuildChain {
 public:
  RebuildChain(std::span<CountingFringe<Likelihood>> fringes, std::size_t nodes,
               const Context& context)
      : fringes_(fringes), nodes_(nodes), context_(context), workers_(workers_of(context)) {}

  /// Takes batches, up to one that changes `current` or uses up `most_work`. Gives their work. The
  /// fringes have the parameters of `current`.
  std::size_t advance(Scored& current, std::size_t most_work) {
    const Team& team = context_.team;
    const std::size_t batch = batch_for(most_work);
    std::vector<Turn> turns = next_turns(batch * divide_up(2 * workers_, batch), current);
    deal_to_team(turns.size(), fringes_.size(), team, [&](std::size_t index, std::size_t thread) {
      turns[index].step = take_step(turns[index], current, fringes_[thread]);
    });
    std::erase_if(turns, [](const Turn& turn) { return !turn.step; });

    std::vector<Step> all(turns.size());
    std::ranges::transform(turns, all.begin(), [](const Turn& turn) { return *turn.step; });
    all = gather(team, std::move(all));
    std::ranges::sort(all, {}, &Step::turn);
    std::size_t work = 0;
    for (std::span rest = all; !rest.empty(); rest = rest.subspan(batch)) {
      for (const Step& step : rest.first(batch)) {
        work += step.work;
        usual_work_ += (static_cast<double>(step.work) - usual_work_) /
                       static_cast<double>(std::min(++steps_taken_, kStepsRemembered));
      }
      const Step best = *std::ranges::max_element(rest.first(batch), {}, &Step::score);
      const bool kept = best.score > -HUGE_VAL;
      if (kept) {
        adopt(best, turns, current);
        // Only here, where the later batches are dropped anyway.
        most_step_work_ = static_cast<std::size_t>(kLongestStep * usual_work_);
      }
      if (kept || work >= most_work || batch_for(most_work - work) != batch) break;
    }
    return work;
  }

  /// For another start, whose steps may all be longer.
  void lift_limit() { most_step_work_ = SIZE_MAX; }

 private:
  struct Step {
    std::size_t turn = 0;
    std::size_t work = 0;
    double score = -HUGE_VAL;  ///< If it passes.
  };

  struct Turn {
    std::size_t number;
    Random random;
    Skeleton skeleton;              ///< Partly destroyed, and after its step rebuilt.
    std::size_t cut_uses;           ///< Of the transitions that were destroyed.
    std::optional<Step> step = {};  ///< If this member took it.
  };

  /// Steps differ a hundredfold in work, so those that cut most come first.
  [[nodiscard]] std::vector<Turn> next_turns(std::size_t count, const Scored& current) const {
    std::vector<Turn> all;
    all.reserve(count);
    for (std::size_t number = 0; number < count; ++number) {
      Random random(context_.seed, "rebuild", steps_taken_ + number);
      Skeleton rest = partly_destroyed(current.skeleton, fringes_[0].most_states(), random);
      std::size_t cut_uses = 0;
      for (std::size_t place = 0; place < rest.next.size(); ++place)
        cut_uses += rest.next[place] == kNoState ? rest.uses[place] : 0;
      all.push_back({number, random, std::move(rest), cut_uses});
    }
    std::ranges::stable_sort(all, std::greater(), &Turn::cut_uses);
    return all;
  }

  /// A step takes about two passes over the nodes, or more.
  [[nodiscard]] std::size_t batch_for(std::size_t work) const {
    return std::min(kBatch, 1 + work / (2 * nodes_));
  }

  Step take_step(Turn& turn, const Scored& current, CountingFringe<Likelihood>& fringe) const {
    if (context_.should_stop()) return {turn.number};
    Random& random = turn.random;
    fringe.take_work();
    fringe.start_from(turn.skeleton);
    // A step that needs many more states has lost its way, and would take longest.
    const std::size_t most_reds = current.skeleton.states() * 9 / 8 + 10;
    Scored result = completed(fringe, current.setting, random.coin() ? &random : nullptr,
                              most_step_work_, most_reds, context_);
    const bool passes = result.skeleton.next != current.skeleton.next &&
                        result.score > current.score + std::log1p(-random.uniform());
    turn.skeleton = std::move(result.skeleton);
    return {turn.number, fringe.take_work() + kWorkOfAStep, passes ? result.score : -HUGE_VAL};
  }

  void adopt(const Step& step, std::vector<Turn>& turns, Scored& current) const {
    const Team& team = context_.team;
    Skeleton own{0, {}, {}};
    if (const auto turn = std::ranges::find(turns, step.turn, &Turn::number); turn != turns.end())
      own = std::move(turn->skeleton);
    current.skeleton.next = gather(team, std::move(own.next));
    current.skeleton.uses = gather(team, std::move(own.uses));
    current.score = step.score;
  }

  static constexpr std::size_t kBatch = 16;
  static constexpr std::size_t kWorkOfAStep = 300;
  /// Over the usual work. Longer steps seldom gain, and the rest of their batch waits for them.
  static constexpr double kLongestStep = 6;
  static constexpr std::uint64_t kStepsRemembered = 64;

  std::span<CountingFringe<Likelihood>> fringes_;
  std::size_t nodes_;
  const Context& context_;
  std::size_t workers_;
  std::uint64_t steps_taken_ = 0;
  double usual_work_ = 0;
  std::size_t most_step_work_ = SIZE_MAX;
};

}  // namespace nerode::merge
