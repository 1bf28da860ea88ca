#pragma once

#include <optional>
#include <string_view>

#include "nerode/core/sample.hpp"
#include "nerode/merge/search.hpp"

namespace nerode {

struct Choice {
  Learned learned;
  std::string_view method;  ///< The one that won.
  /// On new strings like the sample's. None if the context stopped it first.
  std::optional<double> estimated_accuracy = {};
  /// The estimate is near the share of the commonest class.
  bool found_nothing = false;
};

/// Tries the cheap learners, searches further while the answer is in doubt, and gives the best
/// automaton. Within its effort, the result is the same on any machine, threads and team. Every
/// member must call it with the same sample.
Choice choose_automaton(const Sample& sample, const PosteriorOptions& options = {},
                        const Context& context = {});

/// Whether an automaton of ten states or more takes longer to describe than the classes of the
/// strings that it was learned from.
bool only_memorises(const Dfa& dfa, const Sample& sample);

}  // namespace nerode
