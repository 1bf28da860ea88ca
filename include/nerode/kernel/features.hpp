#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

// A kernel over a range of sizes is (1 + the share of its DFAs under which two strings end alike)
// / 4. So the states in which a string ends are its features, and no matrix is needed. The DFAs
// depend on the context's seed, and these functions throw Interrupted if it says to stop.
namespace nerode {

/// One of a prior's DFAs.
struct DfaId {
  std::uint64_t states = 1;
  std::uint64_t number = 0;

  auto operator<=>(const DfaId&) const = default;
};

/// Those of a kernel over a range of sizes, by size. Throws InputError if they are too many to
/// list.
std::vector<DfaId> dfas_of(const KernelSpec& spec);

/// As [string][DFA]. `End` is std::uint8_t or std::uint16_t, and holds any state. It is fastest if
/// DFAs of one size stand together. Without an alphabet size, the spec takes the sample's.
template <typename End>
void write_end_states(const Sample& sample, const KernelSpec& spec, std::span<const DfaId> dfas,
                      std::span<End> ends, const Context& context = {});

/// For each DFA, how much of some values its end states explain: the sum, over states and columns,
/// of the squared total of the strings that end there, over their number plus `shrinkage`.
/// `values` is [column][string].
std::vector<double> explained_squares(const Sample& sample, std::span<const std::int16_t> values,
                                      double shrinkage, const KernelSpec& spec,
                                      std::span<const DfaId> dfas, const Context& context = {});

/// The Gram matrix of `sample` with `support`, times the matrix `weights`, without holding the
/// former. `weights` is [support string][column], and the result [string][column]. A string's sums
/// do not depend on the other strings. The kernel has only the `chosen` DFAs, if there are any.
std::vector<double> weighted_kernel_sums(const Sample& sample, const Sample& support,
                                         std::span<const double> weights, const KernelSpec& spec,
                                         std::span<const DfaId> chosen = {},
                                         const Context& context = {});

}  // namespace nerode
