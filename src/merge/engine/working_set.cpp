#include "merge/engine/working_set.hpp"

#include <algorithm>
#include <numeric>

#include "nerode/core/random.hpp"

namespace nerode::merge {
namespace {

/// In inputs: about 13,000 traces of length 20.
constexpr std::size_t kFirstWorkingSet = std::size_t{1} << 18;

/// Calls visit(place) for each transition that the inputs take.
void for_each_step(const Dfa& machine, Word inputs, const auto& visit) {
  State state = 0;
  for (const Symbol input : inputs) {
    visit(state * machine.symbols() + input);
    state = machine.next(state, input);
  }
}

/// For each trace, 0 if the machine gets it wrong, and otherwise how often all the traces take its
/// rarest transition. If none is wrong, that is not counted.
std::vector<std::size_t> familiarities(const Dfa& machine, const Sample& traces) {
  const std::vector<Label> answers = machine.outputs(traces, traces.traces());
  const auto agree = [](Label truth, Label answer) {
    return truth == answer || truth == Label::unknown;
  };
  std::vector<std::size_t> least(traces.size());
  for (std::size_t row = 0; row < traces.size(); ++row) {
    if (std::ranges::equal(traces.outputs(row),
                           outputs_of(answers, row, traces.strings(), traces.traces()), agree))
      least[row] = SIZE_MAX;
  }
  if (!std::ranges::contains(least, 0)) return least;
  std::vector<std::size_t> uses(machine.states() * machine.symbols());
  for (std::size_t row = 0; row < traces.size(); ++row)
    for_each_step(machine, traces[row], [&](std::size_t place) { ++uses[place]; });
  for (std::size_t row = 0; row < traces.size(); ++row) {
    for_each_step(machine, traces[row],
                  [&](std::size_t place) { least[row] = std::min(least[row], uses[place]); });
  }
  return least;
}

}  // namespace

Learned on_working_set(const Sample& sample, const std::function<Learned(const Sample&)>& learn) {
  const std::size_t inputs = sample.strings().symbols().size();
  if (sample.traces() == Traces::none || inputs <= kFirstWorkingSet) return learn(sample);

  // The working set comes first. It starts as a random one, since a file may be sorted.
  std::vector<std::size_t> rows(sample.size());
  std::ranges::iota(rows, 0);
  Random(kDefaultSeed, "working set").shuffle(rows);
  const auto step = static_cast<std::ptrdiff_t>(1 + sample.size() * kFirstWorkingSet / inputs);
  for (auto end = rows.begin() + step;;) {
    std::sort(rows.begin(), end);
    Learned learned = learn(sample.select({rows.begin(), end}));
    const std::vector<std::size_t> familiar = familiarities(learned.dfa, sample);
    const std::ptrdiff_t misfits = std::ranges::count(familiar, 0);
    learned.consistent = misfits == 0;
    if (learned.consistent || learned.timed_out) return learned;
    // With the misfits alone, each round would guess anew at the other rare transitions.
    const auto rest = end;
    end += std::min(rows.end() - end, std::clamp(misfits, step, end - rows.begin()));
    std::ranges::stable_sort(rest, rows.end(), {}, [&](std::size_t row) { return familiar[row]; });
  }
}

}  // namespace nerode::merge
