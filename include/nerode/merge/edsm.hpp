#pragma once

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// Price's evidence-driven state merging on the blue fringe. Promotes a blue state that merges
/// nowhere; if there is none, makes the red-blue merge that lays most labels on equal ones. Ties go
/// to the oldest blue state and then the oldest red one, so threads do not change the result.
/// On traces a merge also counts for less if it has rivals, and for more if its target is a likely
/// one; of up to eight such passes, the machine with the shortest description wins.
Learned edsm(const Sample& sample, const Context& context = {});

}  // namespace nerode
