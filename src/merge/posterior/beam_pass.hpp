#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "merge/posterior/brancher.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

struct PassOptions {
  std::size_t width = 1;
  /// Give the best of the first hypotheses with no blue state. Otherwise give the one at which the
  /// score peaked: past it, merges are guesses.
  bool to_end = false;
  /// Shake the scores by this stream of noise, so that the result is a draw from about the
  /// posterior.
  std::optional<std::uint64_t> noise = {};
};

/// One beam search from `start`, a decision a level, on one thread for each brancher and on all of
/// the context's team. The result is the same for any threads and team. There is none if a member
/// was told to stop.
std::optional<Hypothesis> beam_pass(std::span<Brancher> branchers, const Hypothesis& start,
                                    const PassOptions& options, const Context& context);

}  // namespace nerode::merge
