#pragma once

#include <cstddef>
#include <optional>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// A process needs about 200 bytes for each unit of width, and up to 1 GB of cache besides.
inline constexpr std::size_t kMaxBeamWidth = std::size_t{1} << 24;

struct BeamOptions {
  /// Search once, this wide, which gives the same automaton for any threads and team.
  /// None: widen until the target is clearly found or the context says to stop.
  std::optional<std::size_t> width = {};
  /// As in search.hpp. If set, widening goes by it and not by the clock, which also gives the same
  /// automaton.
  std::optional<double> effort = {};
  /// The best automaton of a run that was stopped, and the effort that it had counted. Widening
  /// goes on from that run's last pass.
  std::optional<Dfa> start = {};
  double spent = 0;
};

/// Beam search over merges, guided by the posterior under a random-DFA prior, with repair of wrong
/// early merges. For samples too sparse for EDSM; it starts from EDSM's automaton and never gives a
/// larger one. It uses all of the context's threads and team. Every member must call it with the
/// same sample, and gets the same result; member 0 notes the best so far.
/// Throws InputError for a width out of range.
Learned beam(const Sample& sample, const BeamOptions& options = {}, const Context& context = {});

}  // namespace nerode
