#pragma once

#include "nerode/benchmark/problem.hpp"
#include "nerode/core/score.hpp"
#include "nerode/learn/model.hpp"

namespace nerode {

/// On the instance's test strings. Where these are all short strings, an automaton is scored by
/// counting paths in its product with the target: O(length * symbols * states * states).
Score score(const Model& model, const Instance& instance, const Context& context = {});

}  // namespace nerode
