#pragma once

#include <span>

#include "merge/posterior/brancher.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

// Both change the brancher's hypothesis at its root, which undo cannot do, by making it anew.

/// Takes back the merges of the edges in `cuts`, keeping every other decision that is still in
/// reach. If `promote`, the first cut edge then leads to a new state, so that it cannot recur.
void cut_edges(const Tree& tree, Brancher& brancher, std::span<const Edge> cuts, bool promote);

/// Merges the red states that the evidence since their promotion shows to be one.
void unite_reds(const Tree& tree, Brancher& brancher, const Context& context = {});

}  // namespace nerode::merge
