#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

#include "nerode/core/error.hpp"
#include "nerode/core/team.hpp"

namespace nerode {

class Dfa;

using Clock = std::chrono::steady_clock;

inline constexpr std::uint64_t kDefaultSeed = 1;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// What a computation may use, and how it talks to its caller.
struct Context {
  std::uint64_t seed = kDefaultSeed;
  int threads = 1;
  Team team = {};
  Clock::time_point deadline = Clock::time_point::max();
  /// The seconds that set the deadline, for work that must not depend on the clock.
  double time_limit = std::numeric_limits<double>::infinity();
  /// Polled from any thread. Once true it stays true.
  std::function<bool()> stop_requested = [] { return false; };
  /// Receives one line of warning, from one thread at a time.
  std::function<void(std::string_view)> note = [](std::string_view) {};
  /// The same for routine news: progress, and how a file was read.
  std::function<void(std::string_view)> inform = [](std::string_view) {};
  /// If set, a long search gives it the best automaton so far now and then, from the calling
  /// thread.
  std::function<void(const Dfa&)> keep_best = {};
  /// A search tells it of the effort that it has spent since the last call, from the calling
  /// thread.
  std::function<void(double)> count_effort = [](double) {};

  void keep(const Dfa& best) const {
    if (keep_best) keep_best(best);
  }
  [[nodiscard]] bool out_of_time() const { return Clock::now() >= deadline; }
  [[nodiscard]] bool should_stop() const { return stop_requested() || out_of_time(); }
  void throw_if_stop_requested() const {
    if (stop_requested()) throw Interrupted();
  }

  /// A copy whose deadline is at most `seconds` from now. Infinity sets none.
  [[nodiscard]] Context limited_to(double seconds) const;
};

}  // namespace nerode
