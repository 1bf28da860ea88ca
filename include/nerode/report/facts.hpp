#pragma once

#include <vector>

#include "nerode/benchmark/evaluate.hpp"

namespace nerode {

/// The lines that `nerode score` prints.
std::vector<Fact> facts_of(const Evaluation& evaluation);

}  // namespace nerode
