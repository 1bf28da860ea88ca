#include "nerode/benchmark/abbadingo.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>
#include <utility>
#include <vector>

#include "nerode/automata/depth.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/automata/random_dfa.hpp"
#include "nerode/core/error.hpp"

namespace nerode {
namespace {

constexpr std::size_t kFewestAbbadingoStates = 4;
constexpr std::size_t kMostAbbadingoStates = 16384;
constexpr std::size_t kMostAbbadingoStrings = 20'000'000;
constexpr std::size_t kAbbadingoTestStrings = 1800;

std::size_t abbadingo_depth(std::size_t states) {
  return static_cast<std::size_t>(std::lround(2 * std::log2(states))) - 2;
}

/// The number of binary strings up to the longest that a problem uses.
std::uint64_t abbadingo_universe(std::size_t states) {
  return (std::uint64_t{2} << (abbadingo_depth(states) + 5)) - 1;
}

Dfa draw_abbadingo_target(std::size_t states, Random& random) {
  const Alphabet bits({"0", "1"});
  while (true) {
    Dfa target = minimise(random_dfa(bits, 5 * states / 4, random));
    if (depths(target).back().length == abbadingo_depth(states)) return target;
  }
}

}  // namespace

void check_abbadingo_size(std::size_t states, std::size_t strings) {
  if (states < kFewestAbbadingoStates || states > kMostAbbadingoStates) {
    throw InputError(fmt::format("an Abbadingo problem has {} to {} states, not {}",
                                 kFewestAbbadingoStates, kMostAbbadingoStates, states));
  }
  const auto most = std::min<std::uint64_t>(abbadingo_universe(states) - 1, kMostAbbadingoStrings);
  if (strings == 0 || strings > most) {
    throw InputError(fmt::format("an Abbadingo problem of {} states has 1 to {} strings, not {}",
                                 states, most, strings));
  }
}

AbbadingoProblem abbadingo_problem(std::size_t states, std::size_t strings, std::uint64_t seed,
                                   std::uint64_t index) {
  check_abbadingo_size(states, strings);
  Random random(seed, fmt::format("abbadingo {}", states), index);
  const Dfa target = draw_abbadingo_target(states, random);

  const std::uint64_t universe = abbadingo_universe(states);
  std::unordered_set<std::uint64_t> used(strings + kAbbadingoTestStrings);
  const auto draw = [&](std::size_t count) {
    Strings drawn;
    std::vector<Label> labels;
    while (drawn.size() < count) {
      // A string is the bits of a number after its leading one.
      const std::uint64_t code = 1 + random.below(universe);
      if (!used.insert(code).second) continue;
      for (auto place = std::bit_width(code) - 1; place > 0; --place) {
        drawn.push_symbol(static_cast<Symbol>((code >> (place - 1)) & 1));
      }
      drawn.end_word();
      labels.push_back(label_of(target.accepts(drawn[drawn.size() - 1])));
    }
    return Sample(target.alphabet(), std::move(drawn), std::move(labels));
  };
  Sample train = draw(strings);
  Sample test = draw(std::min<std::uint64_t>(kAbbadingoTestStrings, universe - strings));
  return {target, std::move(train), std::move(test)};
}

}  // namespace nerode
