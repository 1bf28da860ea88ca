#pragma once

#include "merge/engine/fringe.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

/// Makes EDSM's decisions until no blue state is left. False if the context stopped it first.
bool merge_by_evidence(const Tree& tree, Fringe& fringe, const Context& context);

/// The same for traces, from the prefix tree; `merge_by_evidence` calls it.
bool merge_traces(const Tree& tree, Fringe& fringe, const Context& context);

}  // namespace nerode::merge
