#pragma once

#include <optional>

#include "nerode/core/random.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

/// Up to `count` distinct strings that were not asked yet; fewer if few are left. Some are examples
/// or uniformly random. The rest are made from strings that were asked, as often from a rare class
/// as from a common one. Without `lengths` they are as long as the examples, of which there are
/// some.
Strings new_queries(std::size_t count, const Sample& asked, const Sample& examples,
                    std::optional<StateRange> lengths, Random& random);

}  // namespace nerode
