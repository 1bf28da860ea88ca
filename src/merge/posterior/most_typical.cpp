#include "merge/posterior/most_typical.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/parallel_for.hpp"
#include "nerode/core/random.hpp"

namespace nerode::merge {
namespace {

constexpr std::size_t kProbeSymbols = 200'000;

/// Each is the start of one labelled string and the rest of another.
Strings spliced_strings(const Sample& sample, Random random) {
  std::vector<Word> words;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (sample.labels()[i] != Label::unknown) words.push_back(sample[i]);
  }
  Strings probes;
  while (!words.empty() && probes.symbols().size() + probes.size() < kProbeSymbols) {
    const Word head = words[random.below(words.size())];
    const Word tail = words[random.below(words.size())];
    const std::size_t joint = random.below(std::min(head.size(), tail.size()) + 1);
    for (const Symbol symbol : head.first(joint)) probes.push_symbol(symbol);
    probes.push_back(tail.subspan(joint));
  }
  return probes;
}

}  // namespace

std::optional<Dfa> most_typical(std::span<const Dfa> draws, const Sample& sample,
                                std::size_t most_states, const Context& context) {
  const Sample probes(sample.alphabet(),
                      spliced_strings(sample, Random(context.seed, "beam probes")));
  std::vector<std::vector<Label>> answers(draws.size());
  parallel_for(draws.size(), context.threads, [&](std::size_t draw) {
    answers[draw] = draws[draw].outputs(probes, sample.traces());
  });

  std::vector<std::size_t> agreements(draws.size());
  std::optional<std::size_t> chosen;
  for (std::size_t draw = 0; draw < draws.size(); ++draw) {
    for (std::size_t later = draw + 1; later < draws.size(); ++later) {
      const int same = std::inner_product(answers[draw].begin(), answers[draw].end(),
                                          answers[later].begin(), 0, std::plus(), std::equal_to());
      agreements[draw] += same;
      agreements[later] += same;
    }
    if (draws[draw].states() <= most_states && (!chosen || agreements[draw] > agreements[*chosen]))
      chosen = draw;
  }
  return chosen.transform([&](std::size_t draw) { return draws[draw]; });
}

}  // namespace nerode::merge
