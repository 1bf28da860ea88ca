#pragma once

#include <array>
#include <memory>

#include "kernel/dfa_family.hpp"
#include "nerode/core/alphabet.hpp"
#include "nerode/core/random.hpp"
#include "nerode/kernel/spec.hpp"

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
  /// Draws only the transitions that the word takes. Several DFAs at once are faster than one.
  virtual void write_ends(std::span<const std::uint64_t> dfas, Word word,
                          std::span<std::uint16_t> ends) const;

 protected:
  [[nodiscard]] std::span<const std::uint64_t> symbol_hashes() const { return symbol_hashes_; }

 private:
  std::array<std::uint64_t, 2> transition_key_;
  std::array<std::uint64_t, 2> accepting_key_;
  std::span<const std::uint64_t> symbol_hashes_;
  std::uint32_t targets_per_word_ = 0;
  std::array<std::uint64_t, 40> powers_ =
      {};  ///< Of the size. Each brings a later target to the front.
};

/// Those of the spec's prior. Its alphabet size must be set.
std::unique_ptr<RandomDfas> random_dfas(const KernelSpec& spec, std::uint64_t seed,
                                        std::size_t states,
                                        std::span<const std::uint64_t> symbol_hashes);

}  // namespace nerode
