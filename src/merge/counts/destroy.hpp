#pragma once

#include "merge/counts/skeleton.hpp"
#include "nerode/core/random.hpp"

namespace nerode::merge {

/// Cuts a few transitions, those into some states, the weak ones, or a random share. A state that
/// loses its way in stays, so that merging can find it again. Or gives a transition a new
/// state of its own.
Skeleton partly_destroyed(Skeleton skeleton, std::size_t most_states, Random& random);

}  // namespace nerode::merge
