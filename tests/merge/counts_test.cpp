#include <gtest/gtest.h>

#include <bit>
#include <map>

#include "merge/counts/noisy_labels.hpp"
#include "merge/counts/rebuild_chain.hpp"
#include "merge/counts/transition_sampler.hpp"
#include "merge/counts/walk_likelihood.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/merge/counts.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

using merge::CountingFringe;
using merge::Skeleton;

Skeleton skeleton_of(const Dfa& dfa) {
  Skeleton skeleton{dfa.symbols(), {}, {}};
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      skeleton.next.push_back(dfa.next(state, symbol));
  }
  return skeleton;
}

State end_of(const Dfa& dfa, Word word) {
  State state = 0;
  for (const Symbol symbol : word) state = dfa.next(state, symbol);
  return state;
}

template <typename Likelihood>
double likelihood_on(const Dfa& dfa, const Sample& sample, const Likelihood& likelihood) {
  CountingFringe fringe(merge::counted_tree(sample, likelihood), dfa.symbols(), likelihood);
  fringe.start_from(skeleton_of(dfa));
  const auto [skeleton, counts] = fringe.reached();
  return merge::log_likelihood(likelihood, skeleton, counts);
}

Sample with_wrong_labels(const Sample& sample, double rate, Random& random) {
  const std::size_t classes = sample.labelling().size();
  std::vector<Label> labels = sample.labels();
  for (Label& label : labels) {
    if (random.uniform() < rate)
      label = nth_label((number_of(label) + 1 + random.below(classes - 1)) % classes);
  }
  return {sample.alphabet(), sample.strings(), labels, {}, sample.labelling()};
}

/// Sums over every way to label the three states.
template <typename Likelihood>
void check_noisy_likelihood(std::size_t count, Random& random) {
  const Dfa dfa = random_dfa(letters("ab"), 3, random, classes(count));
  const Sample sample = with_wrong_labels(labelled_at_random(dfa, 12, 4, random), 0.4, random);
  Likelihood likelihood(sample);
  likelihood.set(5 + random.below(25));
  const double rate = likelihood.error_rate();
  double sum = 0;
  for (std::size_t code = 0; code < count * count * count; ++code) {
    const std::array truths = {nth_label(code % count), nth_label(code / count % count),
                               nth_label(code / count / count)};
    double chance = 1;
    for (const Label truth : truths)
      chance *=
          static_cast<double>(sample.count(truth) + 1) / static_cast<double>(sample.size() + count);
    for (std::size_t row = 0; row < sample.size(); ++row) {
      chance *= truths[end_of(dfa, sample[row])] == sample.labels()[row]
                    ? 1 - rate
                    : rate / static_cast<double>(count - 1);
    }
    sum += chance;
  }
  EXPECT_NEAR(likelihood_on(dfa, sample, likelihood), std::log(sum), 1e-9);
}

TEST(Likelihoods, OfWrongLabelsAgreeWithBruteForce) {
  Random random(1, "noisy likelihood");
  for (std::size_t round = 0; round < 20; ++round) {
    check_noisy_likelihood<merge::NoisyLabels>(2, random);
    check_noisy_likelihood<merge::NoisyClasses>(3 + round % 2, random);
  }
}

/// Of the choices at one state among three symbols and stopping, which is 3. Sums Polya's urn over
/// every set of them.
double chance_of_choices(const std::vector<int>& choices, bool may_stop, double concentration) {
  constexpr std::array kWeightOfSet = {0.02, 0.7 / 3, 0.49 / 3, 0.343};
  double sum = 0;
  for (unsigned allowed = 0; allowed < (may_stop ? 16 : 8); ++allowed) {
    std::array<double, 4> urn{};
    for (unsigned choice = 0; choice < 4; ++choice)
      urn[choice] = (allowed >> choice & 1) * concentration / (choice == 3 ? 4 : 1);
    double chance = kWeightOfSet[std::popcount(allowed & 7)] / (0.02 + 0.7 + 0.49 + 0.343) / 2;
    for (const int choice : choices) {
      chance *= urn[choice] == 0 ? 0 : urn[choice] / (urn[0] + urn[1] + urn[2] + urn[3]);
      ++urn[choice];
    }
    sum += chance;
  }
  return sum;
}

TEST(Likelihoods, OfWalksAgreeWithBruteForce) {
  Random random(1, "walk likelihood");
  for (std::size_t round = 0; round < 40; ++round) {
    const Dfa dfa = random_dfa(letters("abc"), 3, random);
    const Sample sample = labelled_at_random(dfa, 7, 3, random);
    if (sample.count(Label::positive) == 0) continue;
    std::map<State, std::vector<int>> choices;
    for (std::size_t row = 0; row < sample.size(); ++row) {
      if (sample.labels()[row] != Label::positive) continue;
      for (std::size_t step = 0; step <= sample[row].size(); ++step) {
        choices[end_of(dfa, sample[row].first(step))].push_back(
            step < sample[row].size() ? sample[row][step] : 3);
      }
    }
    double expected = 0;
    for (const auto& [state, made] : choices) {
      bool may_stop = true;
      for (std::size_t row = 0; row < sample.size(); ++row) {
        may_stop = may_stop &&
                   (sample.labels()[row] == Label::positive || end_of(dfa, sample[row]) != state);
      }
      expected += std::log(chance_of_choices(made, may_stop, 2));
    }
    merge::WalkLikelihood likelihood(sample);
    likelihood.set(2);
    ASSERT_NEAR(likelihood_on(dfa, sample, likelihood), expected, 1e-4) << round;
  }
}

TEST(CountingFringe, GainsAddUpToTheChangeInLikelihoodAndUndoRestoresThem) {
  Random random(1, "gains");
  const Sample sample = with_wrong_labels(
      labelled_at_random(random_dfa(letters("abc"), 5, random), 200, 6, random), 0.1, random);
  merge::NoisyLabels likelihood(sample);
  likelihood.set(20);
  const auto tree = merge::counted_tree(sample, likelihood);
  double expected = likelihood.constant();
  for (const auto& node : tree) expected += likelihood.state(node.counts);

  CountingFringe fringe(tree, 3, likelihood);
  fringe.prior().size = 1000;
  fringe.start_from(Skeleton{3});
  merge::Decisions decisions;
  std::vector<float> gains;
  for (auto branches = fringe.branch(); !branches.empty(); branches = fringe.branch()) {
    const merge::Branch branch = branches[random.below(branches.size())];
    if (branch.decision.red != merge::Decision::kPromote)
      expected += branch.gain * std::numbers::ln2 + std::log(1000);
    gains.push_back(branches[0].gain);
    fringe.decide(decisions.emplace_back(branch.decision));
  }
  const auto [skeleton, counts] = fringe.reached();
  EXPECT_NEAR(merge::log_likelihood(likelihood, skeleton, counts), expected, 1e-3);
  while (!decisions.empty()) {
    decisions.pop_back();
    ASSERT_EQ(fringe.branch(decisions, {})[0].gain, gains[decisions.size()]);
  }
}

TEST(Noisy, FindsTheTargetBehindWrongLabelsOnAnyThreads) {
  Random random(1, "noisy");
  for (const std::size_t count : {2, 6}) {
    const Dfa target = minimise(random_dfa(letters("ab"), 10, random, classes(count)));
    const Sample sample =
        with_wrong_labels(labelled_at_random(target, 1500, 9, random), 0.12, random);
    const Dfa learned = noisy(sample).dfa;
    EXPECT_TRUE(equivalent(learned, target));
    EXPECT_EQ(noisy(sample, {}, {.threads = 3}).dfa, learned);
    EXPECT_LE(noisy(sample, {3}).dfa.states(), 3);
  }
}

TEST(TransitionSampler, VisitsAutomataAsOftenAsTheirLikelihoodSays) {
  Random random(1, "transition sampler");
  Dfa dfa = random_dfa(letters("ab"), 3, random);
  const Sample sample = with_wrong_labels(labelled_at_random(dfa, 14, 4, random), 0.2, random);
  merge::NoisyLabels likelihood(sample);
  likelihood.set(15);
  // The start's transitions are fixed, and the other four are free.
  dfa.set_next(0, 0, 1);
  dfa.set_next(0, 1, 2);
  Skeleton start = skeleton_of(dfa);
  start.uses = {1, 1, 0, 0, 0, 0};
  merge::TransitionSampler sampler(start, 0, sample, likelihood);

  std::map<std::vector<State>, double> exact;
  double sum = 0;
  for (State code = 0; code < 81; ++code) {
    std::vector<State> next = {1, 2, code % 3, code / 3 % 3, code / 9 % 3, code / 27};
    dfa.set_transitions(next);
    const std::vector<double> uses = count_strings(dfa, sample).uses;
    for (const std::size_t place : sampler.rare()) {
      if (uses[place] == 0) next[place] = kNoState;
    }
    const double chance = std::exp(likelihood_on(dfa, sample, likelihood));
    exact[next] += chance;
    sum += chance;
  }
  constexpr int kSweeps = 20'000;
  std::map<std::vector<State>, double> visits;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const std::size_t place : sampler.rare()) sampler.redraw(place, random);
    ++visits[sampler.transitions()];
  }
  ASSERT_LE(visits.size(), exact.size());
  for (const auto& [next, chance] : exact) EXPECT_NEAR(visits[next] / kSweeps, chance / sum, 0.01);
}

TEST(Noisy, ConsensusMendsARareTransitionAlikeOnAnyThreads) {
  Random random(1, "consensus");
  for (const std::size_t count : {2, 4}) {
    Dfa target;
    while (target.states() < 15)
      target = minimise(random_dfa(letters("ab"), 20, random, classes(count)));
    const Sample sample =
        with_wrong_labels(labelled_at_random(target, 2000, 12, random), 0.1, random);
    const std::vector<double> uses = count_strings(target, sample).uses;
    const auto place = static_cast<State>(std::ranges::min_element(uses) - uses.begin());
    Dfa slipped = target;
    slipped.set_next(place / 2, place % 2, target.next(place / 2, place % 2) == 0 ? 1 : 0);
    const Dfa mended = noisy_consensus(slipped, sample, {.effort = 2}, {});
    const Sample fresh = labelled_at_random(target, 5000, 12, random);
    EXPECT_LT(1 - tally_of(mended, fresh).share(), (1 - tally_of(slipped, fresh).share()) / 2);
    EXPECT_EQ(noisy_consensus(slipped, sample, {.effort = 2}, {.threads = 3}), mended);
  }
}

TEST(Walks, ForbidWhatTheRunsNeverDo) {
  // (ab*c)*, from its runs and a single negative string.
  Random random(1, "walks");
  std::vector<std::string> words{"a"};
  std::vector<Label> labels{Label::negative};
  while (words.size() < 150) {
    std::string& word = words.emplace_back();
    while (random.below(4) > 0) {
      word += 'a';
      while (random.coin()) word += 'b';
      word += 'c';
    }
    labels.push_back(Label::positive);
  }
  Dfa target(letters("abc"), 2);
  target.set_accepting(0, true);
  target.set_next(0, 0, 1);
  target.set_next(1, 1, 1);
  target.set_next(1, 2, 0);
  EXPECT_TRUE(equivalent(walks(sample_of("abc", words, labels)).dfa, target));
}

TEST(Walks, AcceptInAStateThatHadLittleChanceToShowAStop) {
  // 0 -a-> 1 -a-> 0 is a busy loop, and 0 -b-> 2 -b-> 0 is taken once.
  std::vector<std::string> words{"bb"};
  for (std::string word; word.size() < 60; word += "aa") words.push_back(word);
  std::vector labels(words.size(), Label::positive);
  const auto accepts = [&](const std::string& last, const std::string& word) {
    std::vector<std::string> all = words;
    std::vector<Label> all_labels = labels;
    all.push_back(last);
    all_labels.push_back(Label::negative);
    const Skeleton skeleton{2, {1, 2, 0, kNoState, kNoState, 0}, {435, 1, 435, 0, 0, 1}};
    const Dfa dfa = merge::automaton_of(skeleton, sample_of("ab", all, all_labels), true);
    return dfa.classify(sample_of("ab", {word}, {Label::unknown}))[0] == Label::positive;
  };
  EXPECT_TRUE(accepts("ab", "b"));
  EXPECT_FALSE(accepts("ab", "a"));
  EXPECT_FALSE(accepts("aab", "b"));
}

TEST(Walks, FindARunningValueByTheRepeatsOfShortRuns) {
  // Digits modulo 4, each added or multiplied, and then the result.
  Dfa target(letters("0123amq"), 18);
  for (State value = 0; value < 4; ++value) {
    target.set_next(0, value, 1 + value);
    for (Symbol sign = 0; sign < 3; ++sign)
      target.set_next(1 + value, 4 + sign, 5 + 4 * sign + value);
    for (Symbol digit = 0; digit < 4; ++digit) {
      target.set_next(5 + value, digit, 1 + (value + digit) % 4);
      target.set_next(9 + value, digit, 1 + value * digit % 4);
    }
    target.set_next(13 + value, value, 17);
  }
  target.set_accepting(17, true);
  Random random(1, "running value");
  Strings strings;
  while (strings.size() < 6000) {
    for (std::uint64_t left = 1 + random.below(12); left-- > 0;) {
      strings.push_symbol(random.below(4));
      strings.push_symbol(left == 0 ? 6 : 4 + random.below(2));
    }
    strings.push_symbol(random.below(4));
    strings.end_word();
  }
  EXPECT_TRUE(equivalent(walks(target.labelled({target.alphabet(), strings}), {.effort = 0.3}).dfa,
                         target));
}

}  // namespace
}  // namespace nerode::testing
