#include "merge/posterior/repair.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/teamwork.hpp"
#include "merge/posterior/beam_settings.hpp"
#include "merge/posterior/rebuild.hpp"

namespace nerode::merge {
namespace {

constexpr std::size_t kNodesReplayedAtOnce = 100'000;

struct Trial {
  std::size_t kept;        ///< It starts from this many decisions,
  std::vector<Edge> cuts;  ///< less these merges.
  bool single;
};

/// Likeliest first.
std::vector<Trial> trials_for(const Hypothesis& hypothesis, Brancher& brancher) {
  struct Suspect {
    Edge edge;
    std::size_t level;
    float support;
  };
  std::vector<Suspect> suspects;
  std::vector<double> scores{0};
  Fringe& fringe = brancher.fringe();
  fringe.go_to({});
  for (const Decision decision : hypothesis.decisions) {
    const Edge edge = fringe.blues()[decision.blue];
    const auto weight = static_cast<float>(fringe.weight(decision.blue));
    const float support = Posterior::bits(fringe.decide(decision)) / weight;
    if (decision.red != Decision::kPromote && support < kBeamSettings.ample_support) {
      suspects.push_back({edge, scores.size(), support});
    }
    scores.push_back(brancher.posterior().score(fringe));
  }
  std::ranges::stable_sort(suspects, {}, &Suspect::support);

  std::vector<Trial> trials;
  for (const float level : kBeamSettings.support_levels) {
    Trial trial{hypothesis.decisions.size(), {}, false};
    for (const Suspect& suspect : suspects) {
      if (suspect.support < level) trial.cuts.push_back(suspect.edge);
    }
    if (trials.empty() || trial.cuts.size() > trials.back().cuts.size()) trials.push_back(trial);
  }
  for (const Suspect& suspect : suspects) {
    const double enough = std::max(scores[suspect.level], 0.0) + kBeamSettings.head_start;
    std::size_t kept = suspect.level;
    while (kept < hypothesis.decisions.size() && scores[kept] < enough) ++kept;
    trials.push_back({kept, {suspect.edge}, true});
  }
  return trials;
}

/// Searches and unites in turn, from the brancher's hypothesis, for as long as the score rises.
Decisions climb(const Tree& tree, Brancher& brancher, std::size_t width, const Context& context) {
  while (true) {
    const Hypothesis from = brancher.hypothesis();
    const auto peak = beam_pass(std::span(&brancher, 1), from, {width}, context);
    if (!peak) return from.decisions;
    brancher.fringe().go_to(peak->decisions);
    unite_reds(tree, brancher, context);
    if (brancher.hypothesis().score <= peak->score + 1) return peak->decisions;
  }
}

}  // namespace

Hypothesis repair(const Tree& tree, std::span<Brancher> branchers, Hypothesis hypothesis,
                  std::size_t width, const Context& context, std::size_t most_work) {
  const Context alone = without_team(context);
  std::vector<Trial> trials = trials_for(hypothesis, branchers[0]);
  for (std::size_t next = 0; next < trials.size() &&
                             work_of(branchers, context.team) <= most_work &&
                             !anyone(context.team, context.should_stop());) {
    const auto attempt = [&](std::size_t index, std::size_t thread) {
      if (context.should_stop()) return Decisions();
      const Trial& trial = trials[next + index];
      Brancher& brancher = branchers[thread];
      brancher.fringe().go_to(
          {hypothesis.decisions.data(), hypothesis.decisions.data() + trial.kept});
      cut_edges(tree, brancher, trial.cuts, trial.single);
      if (!trial.single) unite_reds(tree, brancher, context);
      return climb(tree, brancher, width, alone);
    };
    const std::size_t count = std::min(kBeamSettings.trial_batch, trials.size() - next);
    const auto results = share_among_team<Decision>(count, branchers.size(), context.team, attempt);
    // Replaying them all would answer a stop late on a large tree.
    if (tree.cells().size() > kNodesReplayedAtOnce && anyone(context.team, context.should_stop()))
      break;
    Hypothesis best;
    for (const Decisions& decisions : results) {
      branchers[0].fringe().go_to(decisions);
      if (Hypothesis result = branchers[0].hypothesis(); result.score > best.score)
        best = std::move(result);
    }
    next += count;
    if (best.score > hypothesis.score + kBeamSettings.real_gain) {
      hypothesis = std::move(best);
      trials = trials_for(hypothesis, branchers[0]);
      next = 0;
    }
  }
  return hypothesis;
}

}  // namespace nerode::merge
