#include "merge/posterior/consensus.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "core/teamwork.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/posterior/beam_pass.hpp"
#include "merge/posterior/beam_settings.hpp"
#include "nerode/core/random.hpp"

namespace nerode::merge {
namespace {

Hypothesis sure_part(const Hypothesis& hypothesis, Brancher& brancher) {
  brancher.fringe().go_to({});
  Hypothesis sure = brancher.hypothesis();
  double before = sure.score;
  for (const Decision decision : hypothesis.decisions) {
    brancher.fringe().decide(decision);
    const double after = brancher.posterior().score(brancher.fringe());
    if (after > before + kBeamSettings.sure_gain) sure = brancher.hypothesis();
    before = after;
  }
  return sure;
}

/// Each is the start of one labelled string and the rest of another.
Strings spliced_strings(const Sample& sample, Random random) {
  std::vector<Word> words;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (sample.labels()[i] != Label::unknown) words.push_back(sample[i]);
  }
  Strings probes;
  while (!words.empty() && probes.symbols().size() + probes.size() < kBeamSettings.probe_symbols) {
    const Word head = words[random.below(words.size())];
    const Word tail = words[random.below(words.size())];
    const std::size_t joint = random.below(std::min(head.size(), tail.size()) + 1);
    for (const Symbol symbol : head.first(joint)) probes.push_symbol(symbol);
    probes.push_back(tail.subspan(joint));
  }
  return probes;
}

}  // namespace

std::optional<Dfa> consensus(const Sample& sample, const Tree& tree, std::span<Brancher> branchers,
                             const Hypothesis& hypothesis, std::size_t most_states,
                             const Context& context) {
  const Hypothesis start = sure_part(hypothesis, branchers[0]);
  const Context alone = without_team(context);
  const auto draws = share_among_team<Decision>(
      kBeamSettings.draws, branchers.size(), context.team,
      [&](std::size_t draw, std::size_t thread) {
        const auto end = beam_pass(branchers.subspan(thread, 1), start,
                                   {kBeamSettings.draw_width, true, draw}, alone);
        return end ? end->decisions : Decisions();
      });
  if (anyone(context.team, context.should_stop())) return std::nullopt;

  const Sample probes(sample.alphabet(),
                      spliced_strings(sample, Random(context.seed, "beam probes")));
  std::vector<Dfa> automata(draws.size());
  std::vector<std::vector<Label>> answers(draws.size());
  parallel_for(draws.size(), branchers.size(), [&](std::size_t draw, std::size_t thread) {
    branchers[thread].fringe().go_to(draws[draw]);
    automata[draw] = quotient_of(tree, branchers[thread].fringe().merger().nodes());
    answers[draw] = automata[draw].outputs(probes, sample.traces());
  });

  std::vector<std::int64_t> agreements(draws.size());
  std::optional<Dfa> chosen;
  auto most_agreement = std::numeric_limits<std::int64_t>::min();
  for (std::size_t draw = 0; draw < draws.size(); ++draw) {
    for (std::size_t later = draw + 1; later < draws.size(); ++later) {
      const int same = std::inner_product(answers[draw].begin(), answers[draw].end(),
                                          answers[later].begin(), 0, std::plus(), std::equal_to());
      agreements[draw] += same;
      agreements[later] += same;
    }
    const std::int64_t agreement = agreements[draw];
    if (automata[draw].states() <= most_states && agreement > most_agreement) {
      most_agreement = agreement;
      chosen = automata[draw];
    }
  }
  return chosen;
}

}  // namespace nerode::merge
