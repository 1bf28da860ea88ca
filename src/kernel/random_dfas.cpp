#include "kernel/random_dfas.hpp"

#include <algorithm>

#include "core/philox.hpp"
#include "kernel/pattern_dfas.hpp"
#include "simd/draw_targets.hpp"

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
    powers_.at(targets_per_word_++) = spent / base;
  }
}

void RandomDfas::write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const {
  const std::size_t size = states();
  const std::size_t per_word = targets_per_word_;
  if (simd::draw_targets({transition_key_, dfa, size, per_word, symbol_hashes_}, next.data()))
    return;
  const auto write_word = [&](std::uint64_t bits, std::uint16_t* targets, std::size_t count) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i)
      targets[i] = static_cast<std::uint16_t>(take_digit(bits, size));
  };
  for (std::size_t first = 0, block = 0; first < size; first += 4 * per_word, ++block) {
    std::uint16_t* targets = next.data() + first;
    for (const std::uint64_t symbol : symbol_hashes_) {
      const RandomBlock words = philox(transition_key_, {dfa, size, symbol, block});
#pragma GCC unroll 4
      for (std::size_t word = 0; word < words.size(); ++word) {
        if (first + word * per_word >= size) break;
        write_word(words[word], targets + word * per_word,
                   std::min(per_word, size - first - word * per_word));
      }
      targets += size;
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

void RandomDfas::write_ends(std::span<const std::uint64_t> dfas, Word word,
                            std::span<std::uint16_t> ends) const {
  std::ranges::fill(ends, 0);
  for (const Symbol symbol : word) {
    for (std::size_t i = 0; i < dfas.size(); ++i) {
      const std::uint32_t place = ends[i] / targets_per_word_;
      std::uint64_t bits = powers_[ends[i] % targets_per_word_] *
                           philox(transition_key_, {dfas[i], states(), symbol_hashes_[symbol],
                                                    place / 4})[place % 4];
      ends[i] = static_cast<std::uint16_t>(take_digit(bits, states()));
    }
  }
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
