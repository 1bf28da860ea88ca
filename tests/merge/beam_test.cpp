#include <gtest/gtest.h>

#include <atomic>
#include <cmath>

#include "merge/engine/quotient.hpp"
#include "merge/greedy/greedy.hpp"
#include "merge/plain.hpp"
#include "merge/posterior/consensus.hpp"
#include "merge/posterior/repair.hpp"
#include "nerode/merge/beam.hpp"
#include "nerode/merge/edsm.hpp"
#include "team_of_threads.hpp"

namespace nerode::testing {
namespace {

/// Too few strings for EDSM, as a rule.
struct SparseProblem {
  explicit SparseProblem(std::uint64_t seed) {
    Random random(seed, "sparse problem");
    target = minimise(random_dfa(numbers(2), 30, random));
    const auto draw = [&](std::size_t count) {
      const Sample bare(target.alphabet(), random_strings(count, 2, 10, 12, random));
      return Sample(bare.alphabet(), bare.strings(), target.classify(bare));
    };
    train = draw(380);
    test = draw(500);
  }

  [[nodiscard]] bool solved_by(const Dfa& dfa) const {
    const std::vector<Label> labels = dfa.classify(test);
    std::size_t errors = 0;
    for (std::size_t i = 0; i < test.size(); ++i) errors += labels[i] == test.labels()[i] ? 0 : 1;
    return errors < test.size() / 20;
  }

  Dfa target;
  Sample train, test;
};

/// What each member learned. They sit two to a node.
std::vector<Learned> beam_in_team(int size, const Sample& sample, const BeamOptions& options,
                                  const std::function<bool(int)>& stop) {
  std::vector<Learned> learned(size);
  run_in_team(size, 2, [&](const Team& team) {
    learned[team.rank] =
        beam(sample, options, {.team = team, .stop_requested = [&] { return stop(team.rank); }});
  });
  return learned;
}

TEST(Beam, SolvesMoreThanEdsmAndIsNeverLarger) {
  int by_edsm = 0;
  int by_beam = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const SparseProblem problem(seed);
    const Dfa greedy = edsm(problem.train).dfa;
    const Dfa searched = beam(problem.train, {32}).dfa;
    EXPECT_EQ(searched.classify(problem.train), problem.train.labels());
    EXPECT_LE(searched.states(), greedy.states());
    by_edsm += problem.solved_by(greedy) ? 1 : 0;
    by_beam += problem.solved_by(searched) ? 1 : 0;
  }
  EXPECT_GE(by_beam, by_edsm + 3) << by_beam << " against " << by_edsm;
}

TEST(Beam, StopsByItselfOnceItHasFoundTheTarget) {
  Random random(1, "beam");
  const Learned learned = beam(random_problem(12, 3, 1500, 9, random));
  EXPECT_FALSE(learned.timed_out);
  EXPECT_LE(learned.dfa.states(), 12);
}

TEST(Beam, GivesTheSameAutomatonForAnyThreadsAndTeam) {
  for (const std::uint64_t seed : {1, 2}) {
    const Sample sample = SparseProblem(seed).train;
    const Dfa alone = beam(sample, {20}).dfa;
    EXPECT_EQ(beam(sample, {20}, {.threads = 3}).dfa, alone);
    for (const Learned& member : beam_in_team(3, sample, {20}, [](int) { return false; })) {
      EXPECT_EQ(member.dfa, alone);
    }
  }
}

TEST(Beam, SpendsItsEffortAlikeOnAnyThreadsAndTeam) {
  Random random(1, "no target");
  const Dfa large = random_dfa(numbers(2), 500, random);
  const Sample sample = large.labelled({large.alphabet(), random_strings(400, 2, 10, 12, random)});
  const BeamOptions options{.effort = 0.1};
  const auto learn = [&](int threads) {
    double spent = 0;
    Learned learned = beam(
        sample, options, {.threads = threads, .count_effort = [&](double more) { spent += more; }});
    EXPECT_FALSE(learned.timed_out);
    return std::pair(std::move(learned.dfa), spent);
  };
  const auto [dfa, spent] = learn(1);
  EXPECT_GT(spent, 0.05);
  EXPECT_LT(spent, 0.11);
  EXPECT_EQ(learn(3), std::pair(dfa, spent));
  for (const Learned& member : beam_in_team(3, sample, options, [](int) { return false; }))
    EXPECT_EQ(member.dfa, dfa);
}

TEST(Beam, EndsAllMembersAlikeWhenOneIsStopped) {
  const Sample sample = SparseProblem(1).train;
  for (const int patience : {0, 3, 40, 300, 1000}) {
    std::atomic<int> polls = 0;  // Of both, since either may take over the other's work.
    const auto members =
        beam_in_team(2, sample, {64}, [&](int rank) { return polls++ >= patience && rank == 1; });
    EXPECT_TRUE(members[0].timed_out && members[1].timed_out) << patience;
    EXPECT_EQ(members[0].dfa, members[1].dfa);
    EXPECT_EQ(members[0].dfa.classify(sample), sample.labels());
  }
}

TEST(Beam, RefusesAWidthOutOfRange) {
  EXPECT_THROW(beam(Sample(), {0}), InputError);
  EXPECT_THROW(beam(Sample(), {kMaxBeamWidth + 1}), InputError);
}

/// The target's own decisions, but for the first wrong merge after `level` that does not conflict.
merge::Hypothesis begun_wrongly(const SparseProblem& problem, const merge::Tree& tree,
                                merge::Brancher& brancher, std::size_t level) {
  std::vector<State> states(tree.cells().size());
  for (merge::Node node = merge::kRoot; node < states.size(); ++node) {
    tree.for_each_transition(tree.cells(), node, [&](Symbol symbol, merge::Node child) {
      states[child] = problem.target.next(states[node], symbol);
    });
  }
  merge::Fringe& fringe = brancher.fringe();
  for (bool erred = false; fringe.decisions().size() < 2 * problem.target.states();) {
    const std::uint32_t blue = fringe.heaviest_blue();
    const State state = states[fringe.merger().target(fringe.blues()[blue])];
    const bool err = !erred && fringe.decisions().size() >= level;
    merge::Decision decision{blue, merge::Decision::kPromote};
    for (std::uint32_t red = 0; red < fringe.reds().size(); ++red) {
      if ((states[fringe.reds()[red]] == state) != err &&
          fringe.try_merge({blue, red}) != merge::kConflict) {
        decision.red = red;
      }
    }
    erred = erred || (err && decision.red != merge::Decision::kPromote);
    fringe.decide(decision);
  }
  return brancher.hypothesis();
}

TEST(Brancher, GivesTheSameBranchesFromAnyRowsOfItsParentsTable) {
  const SparseProblem problem(1);
  const merge::Tree tree(problem.train);
  merge::Brancher brancher(tree, merge::Posterior(tree, 20));
  merge::Decisions decisions;
  const auto branches_from = [&](const merge::MergeTable& table) {
    std::vector<std::tuple<merge::Decision, float, float>> all;
    for (const merge::Branch& branch : brancher.branch(decisions, table))
      all.emplace_back(branch.decision, branch.gain, branch.outlook);
    return all;
  };
  for (merge::MergeTable parent; decisions.size() < 40; parent = brancher.table()) {
    const auto expected = branches_from({});
    for (const std::size_t bytes : {20, 100, 300, 100'000}) {
      const merge::MergeTable rows = parent.first_rows(bytes);
      EXPECT_LE(std::span(rows.entries).size_bytes(), bytes);
      EXPECT_EQ(branches_from(rows), expected);
    }
    decisions.push_back(std::get<0>(expected[decisions.size() % 2 * (expected.size() - 1)]));
  }
}

TEST(Repair, TakesBackAWrongEarlyMerge) {
  const SparseProblem problem(2);
  const merge::Tree tree(problem.train);
  std::vector<merge::Brancher> branchers;
  branchers.emplace_back(tree, merge::Posterior(tree, 20));
  const merge::Hypothesis wrong = begun_wrongly(problem, tree, branchers[0], 12);
  const auto completed = [&](const merge::Hypothesis& hypothesis) {
    branchers[0].fringe().go_to(
        merge::beam_pass(std::span(branchers), hypothesis, {1, true}, {})->decisions);
    return merge::quotient_of(tree, branchers[0].fringe().merger().nodes());
  };
  ASSERT_FALSE(problem.solved_by(completed(wrong)));
  EXPECT_TRUE(problem.solved_by(completed(merge::repair(tree, branchers, wrong, 2, {}))));
}

TEST(Posterior, ThePriorIsTheChanceOfTheDecisionsInARandomAutomaton) {
  const Sample sample = sample_of("ab", {"a", "b"}, {Label::positive, Label::negative});
  const merge::Tree tree(sample);
  const merge::Posterior posterior(tree, 32);
  for (const std::size_t reds : {1, 5, 20}) {
    for (const std::size_t merges : {0, 3, 15}) {
      double chance = 0;
      for (int step = 0; step < 8; ++step) {
        const double size = 32 * std::exp2(step / 4.0);
        double own = std::pow(1 / size, merges);
        for (std::size_t known = 1; known < reds; ++known)
          own *= 1 - static_cast<double>(known) / size;
        chance += own / 8;
      }
      EXPECT_NEAR(posterior.prior(reds, reds - 1 + merges), std::log2(chance), 0.01);
    }
  }
}

TEST(Posterior, AMatchIsWorthItsLabelsSurprise) {
  // With one added to each count: 4 in 8, and twice 2 in 8.
  const Sample bare = sample_of("ab", {"a", "b", "aa", "ab", "ba"});
  const std::vector labels = {nth_label(0), nth_label(0), nth_label(0), nth_label(1), nth_label(2)};
  const Sample sample(bare.alphabet(), bare.strings(), labels, {}, Labelling({"x", "y", "z"}));
  const merge::Worth worth = merge::Posterior(merge::Tree(sample), 1).worth();
  EXPECT_EQ(merge::Posterior::bits(worth[0]), 1);
  EXPECT_EQ(merge::Posterior::bits(worth[2]), 2);
}

TEST(Consensus, CompletesAHypothesisWithinItsLimitOfStates) {
  Random random(1, "consensus");
  const Dfa target = minimise(random_dfa(numbers(2), 12, random));
  const Sample sample = target.labelled({target.alphabet(), random_strings(900, 2, 0, 12, random)});
  const merge::Tree tree(sample);
  merge::Fringe greedy(tree);
  merge::merge_by_evidence(tree, greedy, {});
  std::vector<merge::Brancher> branchers;
  branchers.emplace_back(tree, merge::Posterior(tree, 8));
  const merge::Hypothesis whole{greedy.decisions()};
  EXPECT_EQ(merge::consensus(sample, tree, branchers, whole, 100, {}), target);
  EXPECT_FALSE(merge::consensus(sample, tree, branchers, whole, target.states() - 1, {}));
}

}  // namespace
}  // namespace nerode::testing
