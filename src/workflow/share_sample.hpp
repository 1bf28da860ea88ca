#pragma once

#include "cluster/ranks.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// Collective. Gives every rank the root's sample, so that only the root reads: it alone has
/// standard input, and a thousand ranks would swamp a file server.
Sample share_sample(Sample sample, Ranks& ranks);

}  // namespace nerode
