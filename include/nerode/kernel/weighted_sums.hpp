#pragma once

#include <span>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

/// The Gram matrix of `sample` with `support`, times the matrix `weights`, without holding the
/// former. `weights` is [support string][column], and the result [string][column]. A string's sums
/// do not depend on the other strings. Throws Interrupted if the context says to stop.
std::vector<double> weighted_kernel_sums(const Sample& sample, const Sample& support,
                                         std::span<const double> weights, const KernelSpec& spec,
                                         const Context& context = {});

}  // namespace nerode
