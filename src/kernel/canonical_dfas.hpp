#pragma once

#include <vector>

#include "kernel/dfa_family.hpp"

namespace nerode {

/// Every transition table in which all states are reachable, once up to renaming: states are
/// numbered in the order in which the table, read state by state, first mentions them.
class CanonicalDfas : public DfaFamily {
 public:
  CanonicalDfas(std::size_t states, std::size_t symbols);

  /// Exact below 2^53, and infinite past the range of a double.
  [[nodiscard]] double count() const { return completions(0, 1); }
  void write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const override;

 private:
  /// The ways to fill the table from `position` on, with `seen` states mentioned so far.
  [[nodiscard]] double completions(std::size_t position, std::size_t seen) const {
    return completions_[position * (states() + 2) + seen];
  }

  std::vector<double> completions_;
};

/// The share of all n-state tables whose reachable part is one given table of k states.
long double canonical_share(std::size_t k, std::size_t n, std::size_t symbols);

}  // namespace nerode
