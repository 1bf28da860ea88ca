#pragma once

#include "kernel/random_dfas.hpp"
#include "simd/run_by_shuffle.hpp"

namespace nerode {

/// DFAs of the priors `sticky` and `motif`. Each gives a role to a few symbols, and has a row of
/// targets for each role. Any other symbol either leaves the state as it is, or sets it back.
/// A symbol's role depends on its text, and how rare roles are on `alphabet_size`.
class PatternDfas : public RandomDfas {
 public:
  /// The rows of a DFA, at most.
  static constexpr std::size_t kMostRows = 6;

  PatternDfas(Prior prior, std::size_t alphabet_size, std::uint64_t seed, std::size_t states,
              std::span<const std::uint64_t> symbol_hashes);

  void write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const override;
  void write_ends(std::span<const std::uint64_t> dfas, Word word,
                  std::span<std::uint16_t> ends) const override;
  /// The symbols, and kMostRows times the states, must fit a ClassedDfa.
  [[nodiscard]] simd::ClassedDfa classed(std::uint64_t dfa) const;

 private:
  struct Pattern;
  [[nodiscard]] Pattern pattern_of(std::uint64_t dfa) const;

  Prior prior_;
  double alphabet_size_;
  std::uint64_t seed_;
};

}  // namespace nerode
