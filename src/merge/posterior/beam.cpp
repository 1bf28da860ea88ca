#include "nerode/merge/beam.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/teamwork.hpp"
#include "merge/engine/cut_short.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/engine/working_set.hpp"
#include "merge/greedy/greedy.hpp"
#include "merge/posterior/beam_pass.hpp"
#include "merge/posterior/beam_settings.hpp"
#include "merge/posterior/consensus.hpp"
#include "merge/posterior/repair.hpp"
#include "nerode/automata/counts.hpp"

namespace nerode::merge {
namespace {

/// The time to complete a hypothesis that came just before a stop.
constexpr double kGraceSeconds = 0.3;
/// One hypothesis, reached in two ways, can score this differently.
constexpr double kRoundingBits = 0.01;
constexpr double kLeastWidening = 1.25;

/// The more a hypothesis leaves to guesses, the likelier it is that a wrong merge is hiding in it,
/// and the wider the beam that must fail to do better.
double confirming_width(double guessed_share) {
  return guessed_share <= kBeamSettings.found_share ? 0 : 20 * std::pow(3, 100 * guessed_share);
}

std::size_t work_for(std::optional<double> effort) {
  constexpr double kEndless = 1e18;
  return static_cast<std::size_t>(
      std::min(effort.value_or(HUGE_VAL) * kBeamSettings.work_a_second, kEndless));
}

class BeamSearch {
 public:
  /// `greedy` holds EDSM's finished hypothesis.
  BeamSearch(const Sample& sample, const Tree& tree, Fringe& greedy, const BeamOptions& options,
             const Context& context)
      : sample_(sample),
        tree_(tree),
        greedy_(greedy),
        options_(options),
        context_(context),
        best_(quotient_of(tree, greedy.merger().nodes())),
        edsm_states_(best_.states()),
        labels_(tree.labels_below()[kRoot]),
        counted_effort_(options.spent) {
    const auto reds = static_cast<double>(greedy.reds().size());
    const Posterior posterior(tree, 1 + kBeamSettings.fewest_states_by_edsm * reds);
    for (int thread = 0; thread < context.threads; ++thread) {
      branchers_.emplace_back(tree, posterior);
    }
    Hypothesis peak = branchers_[0].hypothesis();
    for (const Decision decision : greedy.decisions()) {
      branchers_[0].fringe().decide(decision);
      if (posterior.score(branchers_[0].fringe()) > peak.score) peak = branchers_[0].hypothesis();
    }
    keep_peak(std::move(peak));
    if (options.start && !options.width && options.start->states() < best_.states() &&
        tally_of(*options.start, sample).share() == 1) {
      best_ = *options.start;
      return;
    }
    report("EDSM");
    if (guessed_share_ > kBeamSettings.found_share && peak_.score > kBeamSettings.worth_repair)
      improve(peak_, 1);
    polish();
    report("repair");
  }

  Learned search_once(std::size_t width) {
    try_width(width);
    return {best_, stopped()};
  }

  Learned widen() {
    // Hypotheses with few states are few themselves, so a wider beam would only be slower.
    const std::size_t widest =
        std::min(std::size_t{1} << std::min<std::size_t>(edsm_states_, 32), kMaxBeamWidth);
    std::size_t width = 0;
    double cost = 0;
    while (!stopped()) {
      count_effort();
      if (width >= widest || static_cast<double>(width) >= confirming_width(guessed_share_) ||
          (options_.effort && budget_left() <= kLeastWidening * cost)) {
        return {best_};
      }
      width = std::min(width == 0 ? first_width() : next_width(width, cost), widest);
      cost = try_width(width);
    }
    return {best_, true};
  }

 private:
  [[nodiscard]] bool stopped() const { return anyone(context_.team, context_.should_stop()); }

  [[nodiscard]] double effort() const {
    return static_cast<double>(work_of(branchers_, context_.team)) / kBeamSettings.work_a_second;
  }

  /// A resumed search does not count what it repeats.
  void count_effort() {
    const double now = std::max(effort(), counted_effort_);
    context_.count_effort(now - std::exchange(counted_effort_, now));
  }

  /// Costs are in effort if that is limited, and otherwise in seconds.
  [[nodiscard]] double cost_so_far() const {
    return options_.effort ? effort() : seconds_since(began_);
  }
  [[nodiscard]] double budget_left() const {
    return options_.effort
               ? *options_.effort - effort()
               : std::chrono::duration<double>(context_.deadline - Clock::now()).count();
  }

  /// An earlier run's last pass is made again, since its hypothesis was not kept.
  std::size_t first_width() {
    constexpr auto kWidening = static_cast<double>(kBeamSettings.widening);
    if (options_.spent == 0) return kBeamSettings.widening;
    const double before = effort();
    pass(kBeamSettings.probe_width);
    const double probes = options_.spent * (1 - 1 / kWidening) / (effort() - before + 1e-9);
    return static_cast<std::size_t>(
        std::clamp<double>(probes * kBeamSettings.probe_width, kWidening, kMaxBeamWidth));
  }

  /// A pass that is cut short is wasted, so the last one is made to fit what is left.
  [[nodiscard]] std::size_t next_width(std::size_t width, double cost) const {
    const double fitting = 0.8 * budget_left() / cost;
    const double factor = fitting > 2 * kBeamSettings.widening ? kBeamSettings.widening
                                                               : std::max(fitting, kLeastWidening);
    return gather(
        context_.team,
        std::vector{static_cast<std::size_t>(std::ceil(factor * static_cast<double>(width)))})[0];
  }

  std::optional<Hypothesis> pass(std::size_t width) {
    branchers_[0].fringe().go_to({});
    return beam_pass(std::span(branchers_), branchers_[0].hypothesis(),
                     {.width = width, .most_work = work_for(options_.effort)}, context_);
  }

  /// Gives the cost of the pass, without its repair.
  double try_width(std::size_t width) {
    const double before = cost_so_far();
    const auto peak = pass(width);
    const double cost = cost_so_far() - before;
    if (peak) {
      improve(*peak, width);
      polish();
      report(fmt::format("width {}", width));
    }
    return cost;
  }

  void improve(Hypothesis hypothesis, std::size_t width) {
    if (hypothesis.score > kBeamSettings.worth_repair) {
      const auto trial_width =
          static_cast<std::size_t>(1 + std::pow(width, kBeamSettings.trial_width_power));
      hypothesis = repair(tree_, branchers_, std::move(hypothesis), trial_width, context_,
                          work_for(options_.effort));
    }
    if (hypothesis.score < peak_.score + kRoundingBits) return;
    keep_peak(std::move(hypothesis));
    complete_greedily();
  }

  /// A stop is heeded late, or it would waste a hypothesis that came just before it.
  void complete_greedily() {
    const auto start = Clock::now();
    Context lenient;
    lenient.stop_requested = [&] {
      return seconds_since(start) > kGraceSeconds && context_.should_stop();
    };
    greedy_.go_to(peak_.decisions);
    const bool finished = merge_by_evidence(tree_, greedy_, lenient);
    if (anyone(context_.team, !finished)) return;
    Dfa dfa = quotient_of(tree_, greedy_.merger().nodes());
    if (dfa.states() < best_.states()) best_ = std::move(dfa);
  }

  void keep_peak(Hypothesis hypothesis) {
    peak_ = std::move(hypothesis);
    Fringe& fringe = branchers_[0].fringe();
    fringe.go_to(peak_.decisions);
    double guessed = 0;
    for (std::size_t blue = 0; blue < fringe.blues().size(); ++blue) guessed += fringe.weight(blue);
    guessed_share_ = guessed / std::max(labels_, 1.0);
  }

  void polish() {
    if (guessed_share_ > kBeamSettings.core_share || polished_score_ == peak_.score) return;
    polished_score_ = peak_.score;
    best_ = consensus(sample_, tree_, branchers_, peak_, edsm_states_, context_).value_or(best_);
  }

  void report(std::string_view stage) {
    count_effort();
    if (context_.team.rank != 0) return;
    context_.inform(fmt::format(
        "{}: best so far has {} states, scores {:.0f} bits and explains {:.1f}% of the labels",
        stage, best_.states(), std::max(0.0, peak_.score), 100 * (1 - guessed_share_)));
    context_.keep(best_);
  }

  const Sample& sample_;
  const Tree& tree_;
  Fringe& greedy_;
  const BeamOptions& options_;
  const Context& context_;
  Dfa best_;
  std::size_t edsm_states_;
  double labels_;
  double counted_effort_;
  Clock::time_point began_ = Clock::now();
  std::vector<Brancher> branchers_;
  Hypothesis peak_;  ///< The hypothesis with the highest score so far.
  std::optional<double> polished_score_;
  double guessed_share_ = 1;  ///< The labels that still hang from its blue edges.
};

Learned search(const Sample& sample, const BeamOptions& options, const Context& context) {
  const Tree tree(sample, context);
  Fringe greedy(tree);
  const bool finished = merge_by_evidence(tree, greedy, context);
  if (anyone(context.team, !finished)) {
    // The members stopped at different points; all take one's hypothesis, if it fits their trees.
    if (!anyone(context.team, !tree.whole()))
      greedy.go_to(gather(context.team, context.team.rank == 0 ? greedy.decisions() : Decisions()));
    return cut_short(tree, greedy.merger());
  }
  BeamSearch search(sample, tree, greedy, options, context);
  return options.width ? search.search_once(*options.width) : search.widen();
}

}  // namespace
}  // namespace nerode::merge

namespace nerode {

Learned beam(const Sample& sample, const BeamOptions& options, const Context& context) {
  if (options.width && (*options.width == 0 || *options.width > kMaxBeamWidth)) {
    throw InputError(fmt::format("‹width› must be from 1 to {}", kMaxBeamWidth));
  }
  return merge::on_working_set(
      sample, [&](const Sample& part) { return merge::search(part, options, context); });
}

}  // namespace nerode
