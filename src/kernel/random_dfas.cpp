#include "kernel/random_dfas.hpp"

#include <algorithm>

#include "core/philox.hpp"
#include "kernel/pattern_dfas.hpp"

namespace nerode {

RandomDfas::RandomDfas(std::uint64_t seed, std::size_t states,
                       std::span<const std::uint64_t> symbol_hashes)
    : DfaFamily(states, symbol_hashes.size()),
      transition_key_{seed, hash_text("kernel transitions")},
      accepting_key_{seed, hash_text("kernel accepting states")},
      symbol_hashes_(symbol_hashes) {
  // Spending at most 40 of a word's 64 bits keeps the targets uniform to one part in 2^24.
  const std::uint64_t base = std::max<std::uint64_t>(states, 2);
  for (std::uint64_t spent = base; spent <= std::uint64_t{1} << 40; spent *= base) {
    ++targets_per_word_;
  }
}

void RandomDfas::write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const {
  const std::size_t size = states();
  std::uint16_t* target = next.data();
  for (const std::uint64_t symbol : symbol_hashes_) {
    const std::uint16_t* const end = target + size;
    for (std::uint64_t block = 0; target != end; ++block) {
      const RandomBlock words = philox(transition_key_, {dfa, size, symbol, block});
      for (std::size_t word = 0; word < words.size() && target != end; ++word) {
        std::uint64_t bits = words[word];
        for (auto digits = std::min<std::size_t>(targets_per_word_, end - target); digits > 0;
             --digits)
          *target++ = static_cast<std::uint16_t>(take_digit(bits, size));
      }
    }
  }
}

void RandomDfas::write_accepting(std::uint64_t dfa, std::span<std::uint16_t> accepting) const {
  RandomBlock block{};
  for (std::size_t state = 0; state < states(); ++state) {
    if (state % 256 == 0) block = random_block(accepting_key_, {dfa, states(), 0, state / 256});
    accepting[state] = (block[state % 256 / 64] >> (state % 64)) & 1;
  }
}

std::uint16_t RandomDfas::end_state(std::uint64_t dfa, Word word) const {
  std::uint64_t state = 0;
  for (const Symbol symbol : word) {
    const std::uint64_t place = state / targets_per_word_;
    std::uint64_t bits =
        philox(transition_key_, {dfa, states(), symbol_hashes_[symbol], place / 4})[place % 4];
    for (std::uint64_t digits = state % targets_per_word_ + 1; digits > 0; --digits) {
      state = take_digit(bits, states());
    }
  }
  return static_cast<std::uint16_t>(state);
}

std::unique_ptr<RandomDfas> random_dfas(const KernelSpec& spec, std::uint64_t seed,
                                        std::size_t states,
                                        std::span<const std::uint64_t> symbol_hashes) {
  if (spec.prior == Prior::uniform)
    return std::make_unique<RandomDfas>(seed, states, symbol_hashes);
  return std::make_unique<PatternDfas>(spec.prior, *spec.alphabet_size, seed, states,
                                       symbol_hashes);
}

}  // namespace nerode
