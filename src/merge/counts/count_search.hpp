#pragma once

#include <functional>
#include <numeric>

#include "merge/counts/rebuild_chain.hpp"
#include "merge/posterior/beam_pass.hpp"

namespace nerode::merge {

/// Chosen on generated problems of 50 and 100 states with wrong labels, and on the first two of
/// each five of StaMinA's training sets. Work is in pairs of nodes folded, at about 15 ns each.
struct CountSettings {
  std::size_t most_work = 1'000'000'000;
  std::size_t more_work_a_node = 300;
  /// A chain is judged after as much work as its beam took, or else this much for each node, up to
  /// the next.
  std::size_t chain_work_a_node = 2000;
  std::size_t most_chain_work = 20'000'000;
  std::size_t widening = 4;
  /// The first, greedy result has about this many times the target's states if it failed.
  double overgrowth = 4;
  /// After one with this many states, a beam must peak at so many bits to be worth completing.
  std::size_t overgrown_states = 100;
  double promising_bits = 60;
  /// In nats: scores that confirm each other, and that are near enough to the best to refit the
  /// parameters.
  double same_score = 2;
  double near_score = 50;
  /// A chain goes on while this many more rounds like its last would set a record.
  double rounds_ahead = 3;
};
inline constexpr CountSettings kCountSettings;

/// Searches for the automaton with the highest posterior. Beams of growing width each give a start
/// for a RebuildChain. It ends when two starts lead to the best score or, without a deadline, after
/// a fixed amount of work. The result does not depend on the threads or the team.
template <typename Likelihood>
class CountSearch {
 public:
  CountSearch(const Sample& sample, std::size_t most_states, const Context& context)
      : context_(context),
        nothing_{std::max<std::size_t>(sample.alphabet().size(), 1)},
        likelihood_(sample),
        fringes_(fringes_for(sample, most_states)),
        chain_(fringes_, context) {
    if (context.deadline == Clock::time_point::max())
      most_work_ = kCountSettings.most_work + kCountSettings.more_work_a_node * nodes_;
    if constexpr (!Likelihood::kCountsTransitions) {  // Labels could clash where they count as
                                                      // runs.
      std::vector<typename Likelihood::Counts> counts(1);
      for (std::size_t row = 0; row < sample.size(); ++row) {
        if (sample.labels()[row] != Label::unknown)
          likelihood_.add_label(counts[0], sample.labels()[row], std::lround(sample.weight(row)));
      }
      best_ = fitted({nothing_.symbols, std::vector<State>(nothing_.symbols, 0)}, counts);
    }
  }

  /// Calls `report` with each new best. False if the context stopped it.
  bool run(const std::function<void(const Scored&)>& report) {
    PassOptions beam = Likelihood::kFirstBeam;
    Scored opening{nothing_};
    for (std::size_t attempt = 0; !spent(); ++attempt, beam.width *= kCountSettings.widening) {
      opening.setting = Likelihood::opening(attempt);
      const std::size_t work_before = work_;
      const Scored start = by_beam(beam, attempt > 0 && is_informative(best_) ? best_ : opening);
      const std::size_t beam_work = work_ - work_before;
      if (attempt == 0)
        first_states_ = start.score > -HUGE_VAL ? start.skeleton.states() : SIZE_MAX;
      opening.prior.size =
          std::max(ShapePrior().size, static_cast<double>(std::min(first_states_, nodes_)) /
                                          kCountSettings.overgrowth);
      if (start.score > -HUGE_VAL) {
        const Scored found =
            improved(start, std::max(beam_work, std::min(kCountSettings.chain_work_a_node * nodes_,
                                                         kCountSettings.most_chain_work)));
        const bool confirmed = std::abs(found.score - best_.score) < kCountSettings.same_score &&
                               is_informative(found);
        if (found.score > best_.score) report(best_ = found);
        if (confirmed) break;
      }
      // Hypotheses with few states are few themselves, so a wider beam would only be slower.
      const bool widest = std::bit_width(beam.width) > std::min<std::size_t>(first_states_, 20);
      if (widest || work_ + beam_work * kCountSettings.widening / 2 > most_work_) break;
    }
    return !stopped_;
  }

  /// Without a score if no start was completed.
  [[nodiscard]] const Scored& best() const { return best_; }

 private:
  using Fringe = CountingFringe<Likelihood>;

  std::vector<Fringe> fringes_for(const Sample& sample, std::size_t most_states) {
    auto tree = counted_tree(sample, likelihood_, context_);
    nodes_ = tree.size();
    std::vector<Fringe> fringes;
    for (int thread = 1; thread < context_.threads && !context_.should_stop(); ++thread)
      fringes.emplace_back(tree, nothing_.symbols, likelihood_, most_states);
    fringes.emplace_back(std::move(tree), nothing_.symbols, likelihood_, most_states);
    return fringes;
  }

  bool spent() {
    stopped_ = stopped_ || anyone(context_.team, context_.should_stop());
    return stopped_ || work_ >= most_work_;
  }

  void use_parameters_of(const Scored& scored) {
    for (Fringe& fringe : fringes_) {
      fringe.likelihood().set(scored.setting);
      fringe.prior() = scored.prior;
    }
  }

  bool is_informative(const Scored& scored) {
    likelihood_.set(scored.setting);
    return likelihood_.informative() && scored.skeleton.states() > 1;
  }

  Scored refitted(const Skeleton& whole) {
    fringes_[0].start_from(whole);
    const auto [skeleton, counts] = fringes_[0].reached();
    return fitted(skeleton, counts);
  }

  /// Under the parameters that suit it best.
  Scored fitted(const Skeleton& skeleton, const std::vector<typename Likelihood::Counts>& counts) {
    Scored best{skeleton, 0, ShapePrior::fitted(skeleton)};
    for (std::size_t setting = 0; setting < Likelihood::kSettings; ++setting) {
      likelihood_.set(setting);
      const double score = log_likelihood(likelihood_, skeleton, counts);
      if (score > best.score) std::tie(best.score, best.setting) = std::pair(score, setting);
    }
    best.score += best.prior.log_chance(skeleton);
    return best;
  }

  Scored by_beam(const PassOptions& options, const Scored& parameters) {
    use_parameters_of(parameters);
    for (Fringe& fringe : fringes_) {
      fringe.start_from(nothing_);
      fringe.take_work();
    }
    const std::optional<Hypothesis> peak = beam_pass(std::span(fringes_), {}, options, context_);
    std::size_t own_work = 0;
    for (Fringe& fringe : fringes_) own_work += fringe.take_work();
    for (const std::size_t work : gather(context_.team, std::vector{own_work})) work_ += work;
    const bool hopeless = peak && first_states_ > kCountSettings.overgrown_states &&
                          peak->score < kCountSettings.promising_bits;
    if (!peak || hopeless) return {};

    Fringe& fringe = fringes_[0];
    fringe.go_to(peak->decisions);
    fringe.prior().size = 1;  // Past the peak, few new states are real.
    const Scored start =
        completed(fringe, parameters.setting, nullptr, kCountSettings.most_work / 4, context_);
    work_ += fringe.take_work();
    return spent() && stopped_ ? Scored() : start;
  }

  /// Rebuilds for `work` at a time, for as long as a record is in sight.
  Scored improved(Scored current, std::size_t work) {
    Scored found = refitted(current.skeleton);
    for (bool gaining = true; gaining && !spent();) {
      if (found.score > best_.score - kCountSettings.near_score && is_informative(found))
        current = found;
      use_parameters_of(current);
      Scored peak = current;
      for (const std::size_t pause = std::min(work_ + work, most_work_);
           work_ < pause && !spent();) {
        work_ += chain_.advance(current, pause - work_);
        if (current.score > peak.score) peak = current;
      }
      Scored now = refitted(peak.skeleton);
      const double gain = now.score - found.score;
      if (gain > 0) found = std::move(now);
      gaining = gain > kCountSettings.same_score / 4 &&
                found.score + kCountSettings.rounds_ahead * gain > best_.score;
    }
    return found;
  }

  const Context& context_;
  Skeleton nothing_;
  Likelihood likelihood_;
  std::size_t nodes_ = 0;
  std::vector<Fringe> fringes_;
  RebuildChain<Likelihood> chain_;
  Scored best_;
  std::size_t first_states_ = 0;
  std::size_t work_ = 0;
  std::size_t most_work_ = SIZE_MAX / 2;
  bool stopped_ = false;
};

}  // namespace nerode::merge
