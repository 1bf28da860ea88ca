#pragma once

#include <cstddef>
#include <functional>

#include "kernel/gram_problem.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

using ReadEntry = std::function<double(std::size_t row, std::size_t column)>;

/// Recomputes a few entries of a finished matrix with no vector code, tiles or tables of phrases,
/// and throws std::runtime_error if `read` gives others. Where that would take seconds, it checks
/// the fast code in the same way on a small matrix of these strings with fewer DFAs.
void check_entries(const GramProblem& problem, const ReadEntry& read, const Context& context);

}  // namespace nerode
