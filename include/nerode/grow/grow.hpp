#pragma once

#include "nerode/merge/counts.hpp"

namespace nerode {

inline constexpr std::size_t kMaxGrownStates = 120;

/// For long strings, which share too few prefixes for merging. Starts from one state, and adds
/// states and redirects transitions of a complete automaton, for the highest posterior. It need not
/// fit the sample. Without a deadline it does a fixed amount of work at most. Weights count only in
/// the labels of the states.
Learned grown(const Sample& sample, const PosteriorOptions& options = {},
              const Context& context = {});
/// The same as a Search, which keeps references to the sample and the context.
std::unique_ptr<Search> growth(const Sample& sample, const PosteriorOptions& options,
                               const Context& context);

}  // namespace nerode
