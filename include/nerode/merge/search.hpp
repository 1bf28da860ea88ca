#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// Effort is work, in about the seconds that one core takes for it. Unlike time, it is the same on
/// any machine, threads and team.
inline constexpr double kUsualEffort = 16;

struct PosteriorOptions {
  std::optional<std::size_t> max_states = {};  ///< At least 1.
  /// None: kUsualEffort, or what the context's time limit buys.
  std::optional<double> effort = {};
  /// An automaton to go on from, with the sample's alphabet and labelling.
  std::optional<Dfa> start = {};
  double spent = 0;  ///< The part of the effort that the run which gave `start` took.

  /// Of that much in all. A little is always left, to take in the start.
  [[nodiscard]] double effort_left(double all) const {
    return std::max(all - spent, std::min(all, 1.0));
  }
};

/// A search for the automaton with the highest posterior, which can pause. It uses the threads and
/// team of its context, and gives the same result on any. Every member must make the same calls.
class Search {
 public:
  enum class Status {
    paused,
    settled,  ///< Two starts led to the best automaton, or there is no other start to try.
    stopped,  ///< By the context.
  };

  virtual ~Search() = default;
  /// The next call of `advance` goes on from it, as from a `start`, or from the best of several.
  virtual void suggest(const Dfa& start) = 0;
  /// Goes on until it has spent about `effort` since its start.
  virtual Status advance(double effort) = 0;
  [[nodiscard]] virtual double spent() const = 0;
  /// Minimal and complete. None until it has one.
  [[nodiscard]] virtual std::optional<Dfa> best() const = 0;
};

/// Runs a search of that sample to its end. With a deadline and no effort in the options, it goes
/// on until then. None if the search has no automaton by that time.
std::optional<Learned> search_alone(Search& search, const Sample& sample,
                                    const PosteriorOptions& options, const Context& context);

}  // namespace nerode
