#pragma once

#include <memory>

#include "nerode/core/sample.hpp"
#include "nerode/merge/search.hpp"

// Learners that merge states on counts. Each comes as a function, and as a Search that keeps
// references to the sample and the context.
namespace nerode {

/// For labels of which some are wrong. Finds the error rate and the size by itself. Repeats and
/// contradictions are evidence, and the automaton need not fit the sample.
Learned noisy(const Sample& sample, const PosteriorOptions& options = {},
              const Context& context = {});
std::unique_ptr<Search> noisy_search(const Sample& sample, const PosteriorOptions& options,
                                     const Context& context);

/// For strings that are runs of a system, so that what they do not do is evidence. Of two classes,
/// the negative strings only forbid, and repeats count once. If all strings are positive, repeats
/// count, and the automaton is probabilistic. Throws InputError if two labels contradict. It
/// ignores `max_states` unless all are positive.
Learned walks(const Sample& sample, const PosteriorOptions& options = {},
              const Context& context = {});
/// The labels must not contradict, and repeats count. If the sample is without those that it had,
/// `repeated` still has them.
std::unique_ptr<Search> walk_search(const Sample& sample, const Sample& repeated,
                                    const PosteriorOptions& options, const Context& context);

/// Wrong labels leave the rare transitions of an automaton in doubt, and their best-scoring choice
/// overfits. This draws them from the posterior many times, and gives the draw that agrees most
/// with the rest. It takes kConsensusShare of the effort at most. An automaton stays as it is if it
/// overrules few labels, if its shape is not that of a random one, or after a stop.
/// `best` has the sample's alphabet and labelling.
Dfa noisy_consensus(const Dfa& best, const Sample& sample, const PosteriorOptions& options,
                    const Context& context);
inline constexpr double kConsensusShare = 0.05;

}  // namespace nerode
