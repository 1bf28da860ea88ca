#pragma once

#include <cstdint>
#include <vector>

#include "kernel/mixture.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

enum class Precision { float32, float64 };

/// What all tiles of one Gram matrix share. Immutable, and the same on every rank.
class GramProblem {
 public:
  /// One object as both samples makes it symmetric. Throws InputError if it is out of reach.
  GramProblem(const Sample& rows, const Sample& columns, const KernelSpec& spec, std::uint64_t seed,
              Precision precision);

  /// The symbols that either side uses. Both are over these.
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const Strings& rows() const { return rows_; }
  [[nodiscard]] const Strings& columns() const { return symmetric_ ? rows_ : columns_; }
  [[nodiscard]] bool symmetric() const { return symmetric_; }
  /// With its alphabet size set.
  [[nodiscard]] const KernelSpec& spec() const { return spec_; }
  [[nodiscard]] const Mixture& mixture() const { return mixture_; }

  [[nodiscard]] bool universal() const { return !spec_.states; }
  [[nodiscard]] bool by_acceptance() const { return spec_.estimator == Estimator::acceptance; }
  /// Whether K(x, x) must be estimated to normalise. The other estimators know it exactly.
  [[nodiscard]] bool needs_own_sums() const { return universal() && by_acceptance() && !spec_.log; }
  [[nodiscard]] std::size_t level(Word word) const { return universal() ? word.size() : 0; }
  /// Past this level, a string's entry with one of level `shorter` underflows to 0.
  [[nodiscard]] std::size_t reach(std::size_t shorter) const;

  /// What an entry needs to know of one of its strings.
  struct Side {
    std::size_t level;
    double inverse_root;  ///< Of K(x, x) divided by the number of DFAs up to that level.
  };
  [[nodiscard]] Side side(std::size_t level, std::uint64_t own_sum) const;
  /// Turns the sums of a string and some others, which are all of one level, into entries.
  void write_entries(Side row, std::span<const Side> columns, const std::uint64_t* sums,
                     double* entries) const;
  /// The entry of a string and itself, for which write_entries does not hold.
  [[nodiscard]] double own_entry(std::size_t level, std::uint64_t sum) const;

 private:
  /// The weighted mean of P_n, from a pair's sum.
  [[nodiscard]] double mean(std::uint64_t sum, std::size_t level) const {
    const double matching = static_cast<double>(static_cast<std::int64_t>(sum)) /
                            static_cast<double>(static_cast<std::int64_t>(mixture_.totals[level]));
    return by_acceptance() ? matching : (1 + matching) / 4;
  }
  [[nodiscard]] std::size_t top_level() const;

  Alphabet alphabet_;
  Strings rows_;
  Strings columns_;
  bool symmetric_;
  KernelSpec spec_;
  double log_smallest_;
  std::vector<std::uint64_t> symbol_hashes_;
  std::vector<double> log_totals_;  ///< By level: ln of the number of DFAs of the sizes mixed.
  Mixture mixture_;
};

}  // namespace nerode
