#include "nerode/benchmark/score.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace nerode {
namespace {

/// On every string up to the length. Both automata are over one alphabet.
Score count_paths(const Dfa& dfa, const Dfa& target, std::size_t max_length) {
  const std::size_t dead = dfa.states();
  const std::size_t width = target.states();
  std::vector<std::int64_t> paths((dead + 1) * width);
  std::vector<std::int64_t> longer(paths.size());
  paths[0] = 1;
  Score counts{.confusion = Confusion(2)};
  for (std::size_t length = 0; length <= max_length; ++length) {
    for (State state = 0; state <= dead; ++state) {
      for (State truth = 0; truth < width; ++truth) {
        const std::int64_t count = std::exchange(paths[state * width + truth], 0);
        if (count == 0) continue;
        counts.add_strings(label_of(target.accepting(truth)),
                           label_of(state != dead && dfa.accepting(state)), count);
        for (Symbol symbol = 0; symbol < target.symbols(); ++symbol) {
          const State next = state == dead ? kNoState : dfa.next(state, symbol);
          longer[std::min<std::size_t>(next, dead) * width + target.next(truth, symbol)] += count;
        }
      }
    }
    paths.swap(longer);
  }
  return counts;
}

}  // namespace

Score score(const Model& model, const Instance& instance, const Context& context) {
  const Dfa* dfa = model.dfa();
  if (instance.listed_test || dfa == nullptr || dfa->alphabet() != instance.target->alphabet()) {
    const std::shared_ptr<const Sample> test = instance.test();
    return score(*test, model.answers_to(*test, context));
  }
  Score counts = count_paths(*dfa, *instance.target, instance.test_length);
  const Sample& train = *instance.train;
  for (std::size_t index = 0; index < train.size(); ++index) {
    if (train[index].size() > instance.test_length) continue;
    counts.add_strings(train.labels()[index], label_of(dfa->accepts(train[index])), -1);
  }
  return counts;
}

}  // namespace nerode
