#pragma once

#include <array>

#include "kernel/dfa_family.hpp"
#include "nerode/core/alphabet.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

/// Uniform random DFAs. A transition depends on the seed, the size, the DFA's number, the state and
/// the symbol's text, so it is the same whatever other symbols the alphabet holds.
class RandomDfas : public DfaFamily {
 public:
  /// `symbol_hashes` has the hash of each symbol's text, and outlives this object.
  RandomDfas(std::uint64_t seed, std::size_t states, std::span<const std::uint64_t> symbol_hashes);

  void write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const override;
  /// Writes 1 for each accepting state and 0 for the others.
  void write_accepting(std::uint64_t dfa, std::span<std::uint16_t> accepting) const;
  /// Draws only the transitions that the word takes.
  [[nodiscard]] std::uint16_t end_state(std::uint64_t dfa, Word word) const;

 private:
  std::array<std::uint64_t, 2> transition_key_;
  std::array<std::uint64_t, 2> accepting_key_;
  std::span<const std::uint64_t> symbol_hashes_;
  std::size_t targets_per_word_ = 0;
};

}  // namespace nerode
