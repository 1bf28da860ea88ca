#pragma once

#include <string>

#include "nerode/benchmark/problem.hpp"

namespace nerode {

/// The unnamed problem of TARGET.dot, TRAIN:TEST or FILE.
Problem file_problem(const std::string& paths, const ProblemOptions& options,
                     const Context& context);

/// Of TARGET:COUNT.
Problem traces_problem(const std::string& text, std::size_t samples, const Context& context);

}  // namespace nerode
