#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "merge/posterior/brancher.hpp"
#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

/// Completes a hypothesis that has found the target's core. The last merges rest on few labels, and
/// their best-scoring choice overfits. So this draws many completions, and gives the one that
/// agrees most with their vote, on strings spliced from the sample's. It has at most `most_states`;
/// there is none if no draw has so few, or if a member of the team was told to stop.
std::optional<Dfa> consensus(const Sample& sample, const Tree& tree, std::span<Brancher> branchers,
                             const Hypothesis& hypothesis, std::size_t most_states,
                             const Context& context);

}  // namespace nerode::merge
