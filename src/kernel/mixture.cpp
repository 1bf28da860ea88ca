#include "kernel/mixture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "kernel/canonical_dfas.hpp"
#include "kernel/random_dfas.hpp"
#include "nerode/core/error.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMaxExactStates = 32;  // Binds only on one symbol, where tables are few.

/// The sizes that are mixed at each level, and the share of each.
class SizeShares {
 public:
  SizeShares(const KernelSpec& spec, std::size_t top_level)
      : range_(spec.states),
        symbols_(*spec.alphabet_size),
        log_totals_(log_dfas_up_to(top_level, symbols_)) {}

  [[nodiscard]] std::size_t levels() const { return log_totals_.size(); }
  [[nodiscard]] StateRange sizes(std::size_t level) const {
    return range_.value_or(StateRange{1, level});
  }
  [[nodiscard]] StateRange all_sizes() const { return sizes(levels() - 1); }
  [[nodiscard]] std::size_t first_level_with(std::size_t states) const {
    return range_ ? 0 : states;
  }
  [[nodiscard]] double share(std::size_t states, std::size_t level) const {
    if (range_) return 1 / static_cast<double>(range_->last - range_->first + 1);
    return std::exp(log_dfas(states, symbols_) - log_totals_[level]);
  }

 private:
  std::optional<StateRange> range_;
  std::size_t symbols_;
  std::vector<double> log_totals_;
};

std::vector<Term> random_terms(const KernelSpec& spec, const SizeShares& shares, std::uint64_t seed,
                               std::span<const std::uint64_t> symbol_hashes, int precision) {
  const std::uint64_t dfas = spec.dfas_per_size();
  const int bits = std::min(precision, 62 - static_cast<int>(std::bit_width(dfas)));
  std::vector<Term> terms;
  for (std::size_t n = shares.all_sizes().first; n <= shares.all_sizes().last; ++n) {
    Term term{random_dfas(spec, seed, n, symbol_hashes), dfas, shares.first_level_with(n), {}};
    for (std::size_t level = term.first_level; level < shares.levels(); ++level) {
      const auto weight = spec.states ? 1 : std::llround(std::ldexp(shares.share(n, level), bits));
      if (weight == 0) break;
      term.weights.push_back(weight);
    }
    terms.push_back(std::move(term));
  }
  return terms;
}

[[noreturn]] void refuse_exact(std::size_t states, std::size_t symbols, std::size_t reached) {
  if (states > kMaxExactStates && reached == kMaxExactStates) {
    throw InputError(fmt::format("‹estimator exact› takes at most {} states, and this needs {}",
                                 kMaxExactStates, states));
  }
  const auto n = static_cast<double>(states);
  double tables = n * static_cast<double>(symbols) * std::log10(n);
  for (std::size_t named = 2; named < states; ++named) tables -= std::log10(named);
  constexpr double kTablesPerCoreHour = 3e10;
  throw InputError(fmt::format(
      "‹estimator exact› is past the limit of {} DFAs a size: {} states on {} symbols cost up to "
      "10^{:.1f}, some "
      "10^{:.1f} core-hours for each hundred strings. On this alphabet it reaches {} states (for "
      "the universal kernel, strings of that length). Lower ‹states› or use ‹estimator collision›",
      kMaxDfas, states, symbols, tables, tables - std::log10(kTablesPerCoreHour), reached));
}

/// About 2^60, and a multiple of the number of tables if that fits, which makes weights exact.
long double exact_scale(std::size_t states, std::size_t symbols) {
  const long double tables = 1 / canonical_share(1, states, states * symbols);
  return tables < 0x1p60L ? std::ldexp(std::round(tables), 60 - std::ilogb(tables)) : 0x1p60L;
}

std::vector<Term> exact_terms(const SizeShares& shares, std::size_t symbols) {
  std::vector<Term> terms;

  for (std::size_t k = 1; k <= shares.all_sizes().last; ++k) {
    auto family = std::make_unique<CanonicalDfas>(k, symbols);
    const double count = family->count();
    if (count == 0) break;
    if (count > static_cast<double>(kMaxDfas) || k > kMaxExactStates) {
      refuse_exact(shares.all_sizes().last, symbols, k - 1);
    }
    terms.push_back(
        {std::move(family), static_cast<std::uint64_t>(count), shares.first_level_with(k), {}});
  }
  for (Term& term : terms) {
    const std::size_t k = term.family->states();
    for (std::size_t level = term.first_level; level < shares.levels(); ++level) {
      const StateRange sizes = shares.sizes(level);
      long double weight = 0;
      for (std::size_t n = std::max(k, sizes.first); n <= sizes.last; ++n) {
        weight += shares.share(n, level) * canonical_share(k, n, symbols);
      }
      term.weights.push_back(std::llround(weight * exact_scale(sizes.last, symbols)));
    }
  }
  return terms;
}

}  // namespace

double log_dfas(std::size_t states, std::size_t symbols) {
  const auto n = static_cast<double>(states);
  return n * (std::log(2.0) + static_cast<double>(symbols) * std::log(n));
}

std::vector<double> log_dfas_up_to(std::size_t last, std::size_t symbols) {
  std::vector<double> logs{-std::numeric_limits<double>::infinity()};
  for (std::size_t states = 1; states <= last; ++states) {
    const double own = log_dfas(states, symbols);
    logs.push_back(own + std::log1p(std::exp(logs.back() - own)));
  }
  return logs;
}

Mixture make_mixture(const KernelSpec& spec, std::uint64_t seed, std::size_t top_level,
                     std::span<const std::uint64_t> symbol_hashes, int precision) {
  const SizeShares shares(spec, top_level);
  Mixture mixture{spec.estimator == Estimator::exact
                      ? exact_terms(shares, symbol_hashes.size())
                      : random_terms(spec, shares, seed, symbol_hashes, precision),
                  std::vector<std::uint64_t>(shares.levels())};
  for (const Term& term : mixture.terms) {
    for (std::size_t i = 0; i < term.weights.size(); ++i) {
      mixture.totals[term.first_level + i] += term.weights[i] * term.dfas;
    }
  }
  return mixture;
}

}  // namespace nerode
