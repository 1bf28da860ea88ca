#pragma once

#include <cstddef>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// What every state-merging learner returns. All of them ignore unlabelled strings, throw
/// InputError if two labels contradict, and return early when the context says to stop. Several
/// classes give a Moore machine, and traces a machine of their kind, unless a learner says
/// otherwise.
struct Learned {
  /// Minimal and complete.
  Dfa dfa;
  /// The deadline or a request to stop cut the learner short.
  bool timed_out = false;
  /// It agrees with the sample. False only if it was cut short with too much of a large one
  /// unmerged.
  bool consistent = true;
  /// Exact search only: it proved that no smaller automaton fits.
  bool minimal = false;
  /// Exact search only: no automaton with fewer states fits, as the method counts them.
  std::size_t lower_bound = 0;
};

}  // namespace nerode
