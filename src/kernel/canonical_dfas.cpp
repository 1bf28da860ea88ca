#include "kernel/canonical_dfas.hpp"

#include <cmath>

namespace nerode {

CanonicalDfas::CanonicalDfas(std::size_t states, std::size_t symbols)
    : DfaFamily(states, symbols), completions_((transitions() + 1) * (states + 2)) {
  completions_[transitions() * (states + 2) + states] = 1;
  for (std::size_t position = transitions(); position-- > 0;) {
    // A state must have been mentioned before its own transitions are read.
    for (std::size_t seen = position / symbols + 1; seen <= states; ++seen) {
      completions_[position * (states + 2) + seen] =
          static_cast<double>(seen) * completions(position + 1, seen) +
          completions(position + 1, seen + 1);
    }
  }
}

void CanonicalDfas::write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const {
  std::size_t seen = 1;
  for (std::size_t state = 0, position = 0; state < states(); ++state) {
    for (std::size_t symbol = 0; symbol < symbols(); ++symbol) {
      const auto for_each_seen = static_cast<std::uint64_t>(completions(++position, seen));
      std::uint64_t target = seen;
      if (dfa < seen * for_each_seen) {
        target = dfa / for_each_seen;
      } else {
        ++seen;
      }
      dfa -= target * for_each_seen;
      next[symbol * states() + state] = static_cast<std::uint16_t>(target);
    }
  }
}

long double canonical_share(std::size_t k, std::size_t n, std::size_t symbols) {
  long double namings = 1;
  for (std::size_t named = 1; named < k; ++named) namings *= static_cast<long double>(n - named);
  return namings / std::pow(static_cast<long double>(n), static_cast<long double>(k * symbols));
}

}  // namespace nerode
