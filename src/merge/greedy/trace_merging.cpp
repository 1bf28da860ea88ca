// EDSM for traces. Every step has a label, so evidence is plentiful, but it mostly measures the
// size of a subtree: the states of a real system agree on nearly all their outputs. So a merge
// counts for less if it has rivals, and for more if its target is a likely one; and a few passes
// compete.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "core/progress_timer.hpp"
#include "merge/engine/cut_short.hpp"
#include "merge/engine/stop_poll.hpp"
#include "merge/greedy/greedy.hpp"
#include "merge/greedy/target_prior.hpp"
#include "nerode/core/random.hpp"

namespace nerode::merge {
namespace {

/// Chosen by coordinate search for accuracy on 100 and 1,000 random traces of eleven protocol
/// machines and two random ones.
struct TraceSettings {
  /// The factor for a loop, by pass. The second suits machines with few loops.
  std::array<double, 4> loop_factors = {4, 1, 12, 4};
  double prior_power = 0.1;
  double rival_power = 1.7;
  double promotion_per_label = 0.135;
  double unscored_per_label = 4;
  /// An old score gains this factor with each decision, so that it comes up for renewal.
  double aging = 1.15;
  /// From the third pass on, an edge's score is scaled by an exponential variate to this power.
  double noise = 0.25;
  /// What an edge and a state add to the description, beside the choice of a target.
  double edge_nats = 1;
  double state_nats = 3;
  /// A decision with no rival and this many labels below it is not made again.
  std::uint32_t sure_labels = 2000;
  /// A pass is given up when its description is this much longer than the shortest.
  double hopeless = 1.05;
  /// The passes end when this many have the best one's size, or at either limit.
  std::size_t agreeing_passes = 3;
  std::size_t most_passes = 8;
  std::size_t most_labels_folded = 30'000'000;
};
constexpr TraceSettings kTraceSettings;

/// One greedy pass from the prefix tree.
class TracePass {
 public:
  TracePass(const Tree& tree, Fringe& fringe, StopPoll& poll)
      : tree_(tree),
        fringe_(fringe),
        merger_(fringe.merger()),
        poll_(poll),
        prior_(tree.sample().labelling().size()) {
    note_new_edges(0);
  }

  /// Makes a copy of an earlier stage into the pass of that number, and takes the fringe back.
  void vary(std::size_t number) {
    while (fringe_.decisions().size() > decisions_) fringe_.undo();
    loop_factor_ = kTraceSettings.loop_factors[number % kTraceSettings.loop_factors.size()];
    if (number > 1) noise_.emplace(kDefaultSeed, "trace passes", number);
    for (Row& row : rows_) {
      row.luck = draw_luck();
      row.score_per_label = kTraceSettings.unscored_per_label;
      row.scored_at = kNever;
    }
    work_ = 0;
  }

  /// The blue edge to settle next. None if none is left, or after a stop.
  std::optional<std::uint32_t> choose() {
    while (!rows_.empty() && !poll_.stopped()) {
      const std::uint32_t blue = most_promising();
      if (rows_[blue].scored_at == decisions_) return blue;
      score(blue);
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_doubtful(std::uint32_t blue) const {
    return rows_[blue].unrefuted.size() > 1 || fringe_.weight(blue) < kTraceSettings.sure_labels;
  }

  void settle(std::uint32_t blue) {
    const Row row = std::move(rows_[blue]);
    rows_.erase(rows_.begin() + blue);
    const bool promote = row.red == Decision::kPromote;
    const auto target = promote ? static_cast<std::uint32_t>(fringe_.reds().size()) : row.red;
    length_ +=
        kTraceSettings.edge_nats +
        (promote ? kTraceSettings.state_nats : -std::log(prior_.chances(row.transition)[target]));
    ++decisions_;
    prior_.add(row.transition, target);
    const std::size_t mark = merger_.mark();
    fringe_.decide({blue, row.red});
    if (promote) places_[fringe_.reds().back()] = {target, 0};
    for (Row& other : rows_) other.score_per_label *= kTraceSettings.aging;
    note_new_edges(mark);
  }

  /// The length of the machine's description, in nats.
  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] std::size_t work() const { return work_; }

 private:
  static constexpr std::size_t kNever = SIZE_MAX;

  /// What is known of a blue edge. Its score is renewed only when it is the best by its last one.
  struct Row {
    OpenTransition transition;
    double luck = 1;
    double score_per_label = kTraceSettings.unscored_per_label;
    std::size_t scored_at = kNever;  ///< The number of decisions.
    std::vector<std::uint32_t> unrefuted = {};
    std::uint32_t tried = 0;
    std::uint32_t red = Decision::kPromote;
  };

  [[nodiscard]] std::uint32_t most_promising() const {
    std::pair<double, std::uint32_t> best = {-1, 0};
    for (std::uint32_t blue = 0; blue < rows_.size(); ++blue) {
      const double score = rows_[blue].score_per_label * (1 + fringe_.weight(blue));
      if (score > best.first) best = {score, blue};
    }
    return best.second;
  }

  void score(std::uint32_t blue) {
    Row& row = rows_[blue];
    while (row.tried < fringe_.reds().size()) row.unrefuted.push_back(row.tried++);
    const std::span<const double> chances = prior_.chances(row.transition);
    double best = 0;
    double roots = 0;
    row.red = Decision::kPromote;
    std::erase_if(row.unrefuted, [&](std::uint32_t red) {
      if (poll_.due(merger_)) return false;
      const Evidence evidence = fringe_.try_merge({blue, red});
      work_ += 10 + std::max(evidence, 0);
      if (evidence == kConflict) return true;
      const double merit = (1.0 + evidence) * std::pow(chances[red], kTraceSettings.prior_power) *
                           (red == row.transition.source ? loop_factor_ : 1);
      roots += std::sqrt(merit);
      if (merit > best) std::tie(best, row.red) = std::pair(merit, red);
      return false;
    });
    row.scored_at = decisions_;
    row.score_per_label =
        row.luck * (row.unrefuted.empty()
                        ? kTraceSettings.promotion_per_label
                        : best * std::pow(std::sqrt(best) / roots, kTraceSettings.rival_power) /
                              (1 + fringe_.weight(blue)));
  }

  double draw_luck() {
    return noise_ ? std::pow(-std::log1p(-noise_->uniform()), kTraceSettings.noise) : 1;
  }

  /// The log has a red node before the inner nodes that open below it.
  void note_new_edges(std::size_t mark) {
    for (const Merger::Step& step : merger_.steps_since(mark)) {
      const Cell cell = merger_.cell(step.kept);
      if ((cell & kRed) == 0 || cell == step.before) continue;
      const OpenTransition from = places_.at(step.kept);
      for (unsigned bit = 0; bit < 2; ++bit) {
        if ((merger_.cell(child_of(cell, bit)) & kInner) != 0)
          places_.try_emplace(child_of(cell, bit),
                              OpenTransition{from.source, 2 * from.input + bit});
      }
    }
    while (rows_.size() < fringe_.blues().size()) {
      const Edge edge = fringe_.blues()[rows_.size()];
      const OpenTransition from = places_.at(edge.parent);
      const Node labelled =
          tree_.sample().traces() == Traces::mealy ? edge.parent : merger_.target(edge);
      rows_.push_back(
          {{from.source, 2 * from.input + edge.bit, merger_.nodes().label(labelled)}, draw_luck()});
    }
  }

  const Tree& tree_;
  Fringe& fringe_;
  Merger& merger_;
  StopPoll& poll_;
  double loop_factor_ = kTraceSettings.loop_factors[0];
  std::optional<Random> noise_;
  TargetPrior prior_;
  /// For each red node, its state and the bits of the input so far.
  std::unordered_map<Node, OpenTransition> places_{{kRoot, {}}};
  std::vector<Row> rows_;
  double length_ = 0;
  std::size_t work_ = 0;
  std::size_t decisions_ = 0;
};

}  // namespace

bool merge_traces(const Tree& tree, Fringe& fringe, const Context& context) {
  StopPoll poll(context);
  TracePass first(tree, fringe, poll);
  std::optional<TracePass> fork;  // At the first doubtful decision. Later passes start there.
  for (ProgressTimer timer; const auto blue = first.choose();) {
    if (!fork && first.is_doubtful(*blue)) fork.emplace(first);
    first.settle(*blue);
    if (!timer.due() || context.team.rank != 0) continue;
    context.inform(fmt::format("edsm: {} states so far", fringe.reds().size()));
    if (context.keep_best) context.keep_best(red_quotient(tree, fringe.merger().nodes()));
  }
  if (poll.stopped() || !fork) return !poll.stopped();

  Decisions best = fringe.decisions();
  double shortest = first.length();
  std::size_t states = fringe.reds().size();
  std::size_t agreeing = 1;
  std::size_t work = first.work();
  for (std::size_t number = 1;
       number < kTraceSettings.most_passes && agreeing < kTraceSettings.agreeing_passes &&
       work < kTraceSettings.most_labels_folded && !poll.stopped();
       ++number) {
    TracePass pass = *fork;
    pass.vary(number);
    while (const auto blue = pass.choose()) {
      pass.settle(*blue);
      if (pass.length() > shortest * kTraceSettings.hopeless) break;
    }
    work += pass.work();
    if (!fringe.blues().empty()) continue;
    if (pass.length() < shortest) {
      if (fringe.reds().size() != states) agreeing = 0;
      std::tie(best, shortest, states) =
          std::tuple(fringe.decisions(), pass.length(), fringe.reds().size());
    }
    agreeing += fringe.reds().size() == states ? 1 : 0;
  }
  fringe.go_to(best);
  return !poll.stopped();
}

}  // namespace nerode::merge
