#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include "merge/posterior/branching.hpp"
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
  /// In bits. Keeps hypotheses that are this much further behind the best than the width can make
  /// up.
  double extra_reach = 0;
  /// It gives up past this much of Branching::work.
  std::size_t most_work = SIZE_MAX;
};

/// One beam search from `start`, a decision a level, on one thread for each brancher and on all of
/// the context's team. The result is the same for any threads and team. There is none if a member
/// was told to stop, or if the work ran out.
std::optional<Hypothesis> beam_pass(std::span<Branching* const> branchers, const Hypothesis& start,
                                    const PassOptions& options, const Context& context);

template <std::derived_from<Branching> Own>
std::optional<Hypothesis> beam_pass(std::span<Own> branchers, const Hypothesis& start,
                                    const PassOptions& options, const Context& context) {
  std::vector<Branching*> pointers;
  for (Own& brancher : branchers) pointers.push_back(&brancher);
  return beam_pass(std::span<Branching* const>(pointers), start, options, context);
}

}  // namespace nerode::merge
