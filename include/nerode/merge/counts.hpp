#pragma once

#include <optional>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

// Learners that search for the automaton with the highest posterior, by merging states on counts.
// They use all of the context's threads and team, and give the same result on any. Every member
// must call with the same sample. Without a deadline they do a fixed amount of work at most.
namespace nerode {

struct PosteriorOptions {
  std::optional<std::size_t> max_states = {};  ///< At least 1.
};

/// For labels of which some are wrong. Finds the error rate and the size by itself. Repeats and
/// contradictions are evidence, and the automaton need not fit the sample.
Learned noisy(const Sample& sample, const PosteriorOptions& options = {},
              const Context& context = {});

/// For strings that are runs of a system, so that what they do not do is evidence. Of two classes,
/// the negative strings only forbid. Repeats count once. Throws InputError if two labels
/// contradict.
Learned walks(const Sample& sample, const Context& context = {});

}  // namespace nerode
