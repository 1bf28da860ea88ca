#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "merge/posterior/brancher.hpp"
#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

/// Completes a hypothesis that has found the target's core. The last merges rest on few labels, and
/// their best-scoring choice overfits. So this draws many completions, and gives their
/// `most_typical`. There is none if a member of the team was told to stop.
std::optional<Dfa> consensus(const Sample& sample, const Tree& tree, std::span<Brancher> branchers,
                             const Hypothesis& hypothesis, std::size_t most_states,
                             const Context& context);

}  // namespace nerode::merge
