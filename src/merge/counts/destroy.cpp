#include "merge/counts/destroy.hpp"

#include <algorithm>

namespace nerode::merge {

Skeleton partly_destroyed(Skeleton skeleton, std::size_t most_states, Random& random) {
  std::vector<State>& next = skeleton.next;
  std::vector<std::size_t> transitions;
  for (std::size_t place = 0; place < next.size(); ++place) {
    if (next[place] != kNoState) transitions.push_back(place);
  }
  if (transitions.empty()) return skeleton;
  const auto any_transition = [&] { return transitions[random.below(transitions.size())]; };
  const auto cut_those = [&](const auto& test) {
    for (const std::size_t place : transitions) {
      if (test(place)) next[place] = kNoState;
    }
  };
  const auto cut_off_state = [&] {
    const std::size_t state = random.below(skeleton.states());
    const bool both_ways = state != 0 && random.coin();
    cut_those([&](std::size_t place) {
      return next[place] == state || (both_ways && place / skeleton.symbols == state);
    });
  };

  // Merging alone would not: the two differ only further on, or once several ways lead to each.
  const auto split_state = [&] {
    const std::size_t entry = any_transition();
    const State old = next[entry];
    const bool ways_in = random.coin();
    const bool ways_out = random.coin();
    cut_those([&](std::size_t place) {
      return (ways_in && next[place] == old && random.below(4) > 0) ||
             (ways_out && place / skeleton.symbols == old);
    });
    next[entry] = static_cast<State>(skeleton.states());
    next.resize(next.size() + skeleton.symbols, kNoState);
    skeleton.uses.resize(next.size());
  };

  const std::uint64_t few = 1 + random.below(4);
  switch (random.below(skeleton.states() < most_states ? 7 : 5)) {
    case 0:
      for (std::uint64_t cut = 0; cut < few; ++cut) next[any_transition()] = kNoState;
      break;
    case 1:
      cut_off_state();
      break;
    case 2:
      for (std::uint64_t cut = 0; cut < few; ++cut) cut_off_state();
      break;
    case 3:
      cut_those([&, weak = skeleton.uses[any_transition()]](std::size_t place) {
        return skeleton.uses[place] <= weak && random.below(4) > 0;
      });
      break;
    case 4:
      cut_those(
          [&, percent = 5 + random.below(30)](std::size_t) { return random.below(100) < percent; });
      break;
    default:
      split_state();
  }
  return skeleton;
}

}  // namespace nerode::merge
