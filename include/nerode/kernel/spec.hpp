#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace nerode {

/// What one DFA contributes to P_n(x, y), the share of n-state DFAs that accept both strings.
enum class Estimator {
  collision,   ///< (1 + [x and y end in the same state]) / 4, over random DFAs.
  acceptance,  ///< [accepts x][accepts y], over random DFAs, as in Kontorovich's paper.
  exact,       ///< As `collision`, over every DFA.
};

std::string_view name_of(Estimator estimator);
/// Throws InputError for an unknown name.
Estimator estimator_named(std::string_view name);

inline constexpr std::size_t kMaxKernelStates = 65535;
inline constexpr std::uint64_t kMaxDfas = std::uint64_t{1} << 36;
inline constexpr std::uint64_t kMaxDfasOfAllSizes = std::uint64_t{1} << 40;

struct StateRange {
  std::size_t first = 0;
  std::size_t last = 0;

  /// Reads "8" or "2..8". Throws InputError.
  static StateRange parse(std::string_view text);
  bool operator==(const StateRange&) const = default;
};

/// Which kernel to compute, and how closely.
struct KernelSpec {
  /// The mean of P_n over these sizes. None: the universal kernel, normalised to a unit diagonal.
  std::optional<StateRange> states = {};
  Estimator estimator = Estimator::collision;
  /// DFAs for each size. None: as many as epsilon and alpha need.
  std::optional<std::uint64_t> dfas = {};
  double epsilon = 0.01;
  double alpha = 0.05;
  /// Unnormalised, as a natural logarithm: ln K, or ln K_n for one size.
  bool log = false;
  /// The size of the alphabet in the universal kernel's weights. None: that of the columns, so that
  /// test rows agree with the training matrix even if they hold a new symbol.
  std::optional<std::size_t> alphabet_size = {};

  /// Throws InputError, naming the option, for a value out of range.
  void check() const;
  /// 0 for `exact`.
  [[nodiscard]] std::uint64_t dfas_per_size() const;
  /// The relative error that one estimate of P_n stays within, with probability 1 - alpha.
  [[nodiscard]] double error_bound() const;
};

}  // namespace nerode
