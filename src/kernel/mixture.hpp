#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernel/dfa_family.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

/// A family of DFAs, and what each of its matches adds to the sum of a pair of strings.
struct Term {
  std::unique_ptr<DfaFamily> family;
  std::uint64_t dfas = 0;
  std::size_t first_level = 0;
  std::vector<std::uint64_t> weights;  ///< From first_level on. At any other level it is 0.

  [[nodiscard]] std::size_t last_level() const { return first_level + weights.size() - 1; }
};

/// Every kernel here is a weighted mean of P_n over sizes n. For the universal kernel the weights
/// depend on the pair's level, which is the length of its shorter string; otherwise every level is
/// 0.
///
/// Weights are fixed-point integers, so an entry is one integer sum that comes out the same in any
/// order and from any split of the DFAs. Sizes whose weight rounds to 0 are never run.
struct Mixture {
  std::vector<Term> terms;
  std::vector<std::uint64_t> totals;  ///< By level: the sum if every DFA matched.
};

/// ln |DFA(n)|.
double log_dfas(std::size_t states, std::size_t symbols);

/// For m = 0 to `last`: ln (|DFA(1)| + ... + |DFA(m)|).
std::vector<double> log_dfas_up_to(std::size_t last, std::size_t symbols);

/// `spec.alphabet_size` must be set, and `symbol_hashes` must outlive the result. Weights keep
/// `precision` bits. Throws InputError with the cost if `exact` is out of reach.
Mixture make_mixture(const KernelSpec& spec, std::uint64_t seed, std::size_t top_level,
                     std::span<const std::uint64_t> symbol_hashes, int precision);

}  // namespace nerode
