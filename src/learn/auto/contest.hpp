#pragma once

#include "nerode/learn/auto.hpp"

namespace nerode {

/// Shares `effort` among the learners of classes. The sample has no unlabelled strings, and if it
/// is `consistent`, no repeats either; `repeated` still has them.
Choice run_contest(const Sample& sample, const Sample& repeated, bool consistent, double effort,
                   const PosteriorOptions& options, const Context& context);

}  // namespace nerode
