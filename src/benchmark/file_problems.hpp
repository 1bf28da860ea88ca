#pragma once

#include <string>

#include "nerode/benchmark/problem.hpp"

namespace nerode {

/// The unnamed problem of TARGET.dot, TRAIN:TEST or FILE.
Problem file_problem(const std::string& paths, const ProblemOptions& options,
                     const Context& context);

}  // namespace nerode
