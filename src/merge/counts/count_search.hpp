#pragma once

#include <fmt/format.h>

#include <optional>

#include "core/progress_timer.hpp"
#include "merge/counts/rebuild_chain.hpp"
#include "merge/posterior/beam_pass.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/merge/search.hpp"

namespace nerode::merge {

/// Chosen on generated problems of 50 and 100 states with wrong labels, and on the first two of
/// each five of StaMinA's training sets. Work is in pairs of nodes folded.
struct CountSettings {
  /// A start that takes more than this to complete is too large to improve.
  std::size_t most_completing_work = 250'000'000;
  /// A chain is judged after as much work as its beam took, or else this much for each node, up to
  /// the next.
  std::size_t chain_work_a_node = 2000;
  std::size_t most_chain_work = 20'000'000;
  /// With positive strings alone no label ends a fold, and long folds miss the cache.
  double speed_without_labels = 0.7;
  /// After a first result with this many states, a beam must peak at so many bits to be worth
  /// completing.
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

/// Beams of growing width each give a start for a RebuildChain, until two starts lead to the best
/// score.
template <typename Likelihood>
class CountSearch : public Search {
 public:
  CountSearch(const Sample& sample, const PosteriorOptions& options, const Context& context)
      : sample_(sample),
        context_(context),
        nothing_{std::max<std::size_t>(sample.alphabet().size(), 1)},
        most_states_(options.max_states.value_or(SIZE_MAX)),
        likelihood_(sample),
        fringes_(fringes_for(sample)),
        chain_(fringes_, nodes_, context) {
    if (options.start) CountSearch::suggest(*options.start);
    // One state is the automaton to beat, unless labels would clash in it.
    const Skeleton one_state{nothing_.symbols, std::vector<State>(nothing_.symbols, 0)};
    if constexpr (Likelihood::kCountsTransitions) {
      if (!all_positive(sample)) return;
      best_ = refitted(one_state);
      work_a_second_ *= kCountSettings.speed_without_labels;
    } else {
      std::vector<typename Likelihood::Counts> counts(1);
      for (std::size_t row = 0; row < sample.size(); ++row) {
        if (sample.labels()[row] != Label::unknown)
          likelihood_.add_label(counts[0], sample.labels()[row], std::lround(sample.weight(row)));
      }
      best_ = fitted(one_state, counts);
    }
  }

  void suggest(const Dfa& start) override {
    if (start.states() == 1 || start.states() > most_states_) return;
    if (auto skeleton = skeleton_of(start, sample_, Likelihood::kCountsTransitions))
      given_.push_back(std::move(*skeleton));
  }

  Status advance(double effort) override {
    most_work_ = static_cast<std::size_t>(std::max(effort, 0.0) * work_a_second_);
    if (!given_.empty()) go_on_from_best_of(std::exchange(given_, {}));
    while (!settled_ && !must_pause()) {
      if (attempt_) {
        improve(*attempt_);
      } else if (work_ + last_beam_work_ * Likelihood::kWidening / 2 <= most_work_) {
        start_by_beam();
      } else {
        break;
      }
    }
    return stopped_ ? Status::stopped : settled_ ? Status::settled : Status::paused;
  }

  [[nodiscard]] double spent() const override {
    return static_cast<double>(work_) / work_a_second_;
  }

  [[nodiscard]] std::optional<Dfa> best() const override {
    if (best_.score == -HUGE_VAL) return std::nullopt;
    return automaton_of(best_.skeleton, sample_, Likelihood::kCountsTransitions);
  }

 private:
  using Fringe = CountingFringe<Likelihood>;

  /// A start, and what has become of it.
  struct Attempt {
    Scored current;
    Scored found;
    double to_beat;  ///< The best score of the attempts before it.
    std::size_t round_work;
    std::size_t idle_rounds = 0;
  };

  std::vector<Fringe> fringes_for(const Sample& sample) {
    auto tree = counted_tree(sample, likelihood_, context_);
    nodes_ = tree.size();
    std::vector<Fringe> fringes;
    for (int thread = 1; thread < context_.threads && !context_.should_stop(); ++thread)
      fringes.emplace_back(tree, nothing_.symbols, likelihood_, most_states_);
    fringes.emplace_back(std::move(tree), nothing_.symbols, likelihood_, most_states_);
    return fringes;
  }

  bool must_pause() {
    context_.count_effort(spent() - counted_effort_);
    counted_effort_ = spent();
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

  void go_on_from_best_of(const std::vector<Skeleton>& skeletons) {
    Scored start;
    for (const Skeleton& skeleton : skeletons) {
      if (stopped_) return;
      const Scored parameters = refitted(skeleton);
      use_parameters_of(parameters);
      fringes_[0].take_work();
      if (Scored own = complete(parameters.setting); own.score > start.score)
        start = std::move(own);
    }
    if (start.score > -HUGE_VAL) begin(start, 0);
  }

  /// Gives the fringe's hypothesis, with no score if the work or the time ran out.
  Scored complete(std::size_t setting) {
    Fringe& fringe = fringes_[0];
    fringe.prior().size = 1;  // By now, few new states are real.
    const Scored start =
        completed(fringe, setting, nullptr,
                  std::min(kCountSettings.most_completing_work, work_left()), SIZE_MAX, context_);
    work_ += fringe.take_work();
    return must_pause() && stopped_ ? Scored() : start;
  }

  [[nodiscard]] std::size_t work_left() const { return most_work_ - std::min(work_, most_work_); }

  void start_by_beam() {
    const std::size_t work_before = work_;
    const Scored opening{nothing_, Likelihood::opening(beams_), {opening_size()}};
    const Scored& parameters = beams_ > 0 && is_informative(best_) ? best_ : opening;
    use_parameters_of(parameters);
    for (Fringe& fringe : fringes_) {
      fringe.start_from(nothing_);
      fringe.take_work();
    }
    beam_.most_work = work_left();
    const std::optional<Hypothesis> peak = beam_pass(std::span(fringes_), {}, beam_, context_);
    std::size_t own_work = 0;
    for (Fringe& fringe : fringes_) own_work += fringe.take_work();
    for (const std::size_t work : gather(context_.team, std::vector{own_work})) work_ += work;
    if (!peak) return;

    Scored start;
    if (first_states_ <= kCountSettings.overgrown_states ||
        peak->score >= kCountSettings.promising_bits) {
      fringes_[0].go_to(peak->decisions);
      start = complete(parameters.setting);
      if (start.score == -HUGE_VAL && must_pause()) return;  // To be tried again with more work.
    }
    if (beams_++ == 0) first_states_ = start.score > -HUGE_VAL ? start.skeleton.states() : SIZE_MAX;
    last_beam_work_ = work_ - work_before;
    // Hypotheses with few states are few themselves, so a wider beam would only be slower.
    widest_ = std::cmp_greater(std::bit_width(beam_.width), std::min(first_states_, 20UZ));
    beam_.width *= Likelihood::kWidening;
    begin(start, last_beam_work_);
  }

  [[nodiscard]] double opening_size() const {
    return std::max(ShapePrior().size,
                    static_cast<double>(std::min(first_states_, nodes_)) / Likelihood::kOvergrowth);
  }

  void begin(const Scored& start, std::size_t beam_work) {
    settled_ = widest_ && start.score == -HUGE_VAL;
    if (start.score == -HUGE_VAL) return;
    chain_.lift_limit();
    attempt_ = {start, refitted(start.skeleton), best_.score,
                std::max(beam_work, std::min(kCountSettings.chain_work_a_node * nodes_,
                                             kCountSettings.most_chain_work))};
    // Rebuilding seldom mends a start that is worse than no automaton, and another beam may.
    if (beam_work > 0 && !is_informative(best_) && attempt_->found.score < best_.score)
      attempt_->round_work = beam_work;
    keep_if_best(attempt_->found);
  }

  /// One round of rebuilding. The attempt ends when no record is in sight.
  void improve(Attempt& attempt) {
    auto& [current, found, to_beat, round_work, idle_rounds] = attempt;
    if (found.score > to_beat - kCountSettings.near_score && is_informative(found)) current = found;
    use_parameters_of(current);
    Scored peak = current;
    for (const std::size_t pause = work_ + std::min(round_work, work_left());
         work_ < pause && !must_pause();) {
      work_ += chain_.advance(current, pause - work_);
      if (current.score > peak.score) peak = current;
    }
    if (stopped_ && nodes_ > kNodesBuiltAtOnce) return;  // Refitting would answer the stop late.
    Scored now = refitted(peak.skeleton);
    const double gain = now.score - found.score;
    if (gain > 0) keep_if_best(found = std::move(now));
    if (must_pause() || (gain > kCountSettings.same_score / 4 &&
                         found.score + kCountSettings.rounds_ahead * gain > to_beat))
      return;
    const bool leads = found.score > to_beat - kCountSettings.same_score && is_informative(found);
    if (leads && ++idle_rounds < likelihood_.patience()) return;
    settled_ = widest_ || (leads && found.score < to_beat + kCountSettings.same_score);
    attempt_.reset();
  }

  void keep_if_best(const Scored& scored) {
    if (scored.score <= best_.score) return;
    best_ = scored;
    if (context_.team.rank != 0 || !timer_.due()) return;
    context_.inform(fmt::format("best so far has {} states, and a log posterior of {:.0f}",
                                best_.skeleton.states(), best_.score));
    if (context_.keep_best) context_.keep_best(*best());
  }

  const Sample& sample_;
  const Context& context_;
  Skeleton nothing_;
  std::size_t most_states_;
  double work_a_second_ = Likelihood::kWorkASecond;
  Likelihood likelihood_;
  std::size_t nodes_ = 0;
  std::vector<Fringe> fringes_;
  RebuildChain<Likelihood> chain_;
  std::vector<Skeleton> given_;
  std::optional<Attempt> attempt_;
  Scored best_;
  PassOptions beam_ = Likelihood::kFirstBeam;
  std::size_t beams_ = 0;
  std::size_t last_beam_work_ = 0;
  std::size_t first_states_ = 0;
  std::size_t work_ = 0;
  std::size_t most_work_ = 0;
  double counted_effort_ = 0;
  bool widest_ = false;
  bool settled_ = false;
  bool stopped_ = false;
  ProgressTimer timer_;
};

}  // namespace nerode::merge
