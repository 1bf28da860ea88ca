#pragma once

#include <span>

#include "merge/posterior/beam_pass.hpp"
#include "merge/posterior/brancher.hpp"

namespace nerode::merge {

/// Raises the score of a hypothesis that holds part of the target but began wrongly. A trial takes
/// back one weakly supported merge, or all below some support, searches on at `width`, and unites
/// red states that turn out alike. It ends when no trial helps or a member of the team is told to
/// stop. The result is the same for any threads and team.
/// It begins no more trials past `most_work` of the branchers.
Hypothesis repair(const Tree& tree, std::span<Brancher> branchers, Hypothesis hypothesis,
                  std::size_t width, const Context& context, std::size_t most_work = SIZE_MAX);

}  // namespace nerode::merge
