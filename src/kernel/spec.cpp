#include "nerode/kernel/spec.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/parse_number.hpp"
#include "nerode/core/error.hpp"

namespace nerode {
namespace {

constexpr std::array<std::string_view, 3> kEstimatorNames{"collision", "acceptance", "exact"};
constexpr std::array<std::string_view, 3> kPriorNames{"uniform", "sticky", "motif"};

void check_prior(const KernelSpec& spec) {
  if (spec.prior == Prior::uniform) return;
  if (spec.log || spec.estimator == Estimator::exact) {
    throw InputError(fmt::format("‹{}› counts all DFAs alike, so it does not apply to ‹prior {}›",
                                 spec.log ? "log" : "estimator exact", name_of(spec.prior)));
  }
  if (!spec.states || spec.states->last > kMaxPatternStates) {
    throw InputError(fmt::format("‹prior {}› needs ‹states›, of at most {}", name_of(spec.prior),
                                 kMaxPatternStates));
  }
}

/// The DFAs that an estimator needs, times epsilon squared: by Hoeffding's bound for `collision`,
/// and by Chernoff's with P_n >= 1/4 for `acceptance`.
double bound_constant(const KernelSpec& spec) {
  return (spec.estimator == Estimator::acceptance ? 12 : 0.5) * std::log(2 / spec.alpha);
}

double dfas_for_epsilon(const KernelSpec& spec) {
  return std::ceil(bound_constant(spec) / (spec.epsilon * spec.epsilon));
}

}  // namespace

std::string_view name_of(Estimator estimator) {
  return kEstimatorNames.at(static_cast<std::size_t>(estimator));
}

Estimator estimator_named(std::string_view name) {
  for (std::size_t i = 0; i < kEstimatorNames.size(); ++i) {
    if (kEstimatorNames[i] == name) return static_cast<Estimator>(i);
  }
  throw InputError(fmt::format("‹estimator› is collision, acceptance or exact, not '{}'", name));
}

std::string_view name_of(Prior prior) { return kPriorNames.at(static_cast<std::size_t>(prior)); }

Prior prior_named(std::string_view name) {
  for (const Prior prior : kPriors) {
    if (name_of(prior) == name) return prior;
  }
  throw InputError(fmt::format("‹prior› is uniform, sticky or motif, not '{}'", name));
}

StateRange usual_sizes(Prior prior) { return {2, prior == Prior::motif ? 9U : 6U}; }

void KernelSpec::use(Prior wanted) {
  prior = wanted;
  if (prior != Prior::uniform && !states) states = usual_sizes(prior);
}

StateRange StateRange::parse(std::string_view text) {
  const auto number = [text](std::string_view digits) {
    const auto value = parse_count(digits);
    if (!value) {
      throw InputError(fmt::format("'{}' is no whole number, nor a range such as 2..8", text));
    }
    return *value;
  };
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {number(text), number(text)};
  return {number(text.substr(0, dots)), number(text.substr(dots + 2))};
}

void KernelSpec::check() const {
  if (states &&
      (states->first < 1 || states->first > states->last || states->last > kMaxKernelStates)) {
    throw InputError(
        fmt::format("‹states› takes sizes from 1 to {}, the smaller first", kMaxKernelStates));
  }
  check_prior(*this);
  if (log && states && states->first != states->last) {
    throw InputError("‹log› applies to the universal kernel or to one size, not to a range");
  }
  if (!(epsilon > 0 && epsilon < 1)) throw InputError("‹epsilon› must lie between 0 and 1");
  if (!(alpha > 0 && alpha < 1)) throw InputError("‹alpha› must lie between 0 and 1");
  if (alphabet_size && (*alphabet_size < 1 || *alphabet_size > 0xFFFF)) {
    throw InputError("‹alphabet-size› must be from 1 to 65535");
  }
  if (estimator == Estimator::exact) {
    if (dfas) throw InputError("‹dfas› does not apply to ‹estimator exact›, which takes every DFA");
    return;
  }
  if (dfas && (*dfas < 1 || *dfas > kMaxDfas)) {
    throw InputError(fmt::format("‹dfas› must be from 1 to {}", kMaxDfas));
  }
  if (!dfas && dfas_for_epsilon(*this) > static_cast<double>(kMaxDfas)) {
    throw InputError(fmt::format("‹epsilon› {} needs {:.3g} DFAs; the limit is {}", epsilon,
                                 dfas_for_epsilon(*this), kMaxDfas));
  }
  if (states && (states->last - states->first + 1) * dfas_per_size() > kMaxDfasOfAllSizes) {
    throw InputError(
        fmt::format("‹states› has {} sizes of {} DFAs each; the limit is {} DFAs in all",
                    states->last - states->first + 1, dfas_per_size(), kMaxDfasOfAllSizes));
  }
}

std::uint64_t KernelSpec::dfas_per_size() const {
  if (estimator == Estimator::exact) return 0;
  return dfas ? *dfas : static_cast<std::uint64_t>(dfas_for_epsilon(*this));
}

double KernelSpec::error_bound() const {
  if (estimator == Estimator::exact) return 0;
  return std::sqrt(bound_constant(*this) / static_cast<double>(dfas_per_size()));
}

}  // namespace nerode
