#pragma once

#include <array>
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

/// How the random DFAs are drawn.
enum class Prior {
  uniform,  ///< Every transition goes anywhere, as in Kontorovich's paper.
  sticky,   ///< A few symbols move at random. The others stay, or go back to the start.
  motif,    ///< Looks for a short pattern, with or without gaps, or counts it.
};
inline constexpr std::array kPriors = {Prior::uniform, Prior::sticky, Prior::motif};

std::string_view name_of(Prior prior);
/// Throws InputError for an unknown name.
Prior prior_named(std::string_view name);

inline constexpr std::size_t kMaxPatternStates = 64;  ///< Under any prior but `uniform`.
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

/// The sizes with which a prior learns well.
StateRange usual_sizes(Prior prior);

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
  /// The size of the alphabet in the universal kernel's weights, and in any prior but `uniform`.
  /// None: that of the columns, so that test rows agree with the training matrix even if they hold
  /// a new symbol.
  std::optional<std::size_t> alphabet_size = {};
  /// The universal kernel, `exact` and `log` need `uniform`.
  Prior prior = Prior::uniform;

  /// Sets the prior. If that has no universal kernel and no sizes are set, it takes its usual ones.
  void use(Prior wanted);
  /// Throws InputError, naming the option, for a value out of range.
  void check() const;
  /// 0 for `exact`.
  [[nodiscard]] std::uint64_t dfas_per_size() const;
  /// The relative error that one estimate of P_n stays within, with probability 1 - alpha.
  [[nodiscard]] double error_bound() const;
};

}  // namespace nerode
