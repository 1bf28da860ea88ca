#pragma once

#include "nerode/automata/dfa.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

/// Runs of a Moore or Mealy machine on uniform inputs. They have 10 to 30 inputs, or up to 10 more
/// than a deeper machine's depth. A run takes only transitions that have an output, and ends early
/// where there is none.
Sample random_traces(const Dfa& machine, std::size_t count, Random& random);

}  // namespace nerode
