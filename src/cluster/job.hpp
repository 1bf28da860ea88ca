#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "nerode/core/context.hpp"

namespace nerode {

/// A finished unit of work.
struct Outcome {
  std::uint64_t unit = 0;
  std::uint32_t rank = 0;
  std::uint32_t thread = 0;
  double start = 0;  ///< Seconds since the job was started.
  double end = 0;
  Bytes result = {};
};

/// Numbered units of work. Every rank builds the same job from the same specification.
class Job {
 public:
  virtual ~Job() = default;

  [[nodiscard]] virtual std::size_t units() const = 0;
  /// In any measure, as long as it is the same for all units.
  [[nodiscard]] virtual double cost(std::size_t unit) const = 0;
  /// Does a unit, on any thread of any rank. Throws Interrupted if the context says to stop.
  virtual Bytes run(std::size_t unit, std::size_t thread, const Context& context) = 0;
  /// Makes whatever this rank's runs have written durable. Called beside `run`.
  virtual void flush() {}

  // The rest is called on the root alone, by one thread at a time.

  /// Units are begun in this order, so one may wait for any before it. By default the costliest
  /// come first.
  virtual void put_in_order(std::vector<std::uint64_t>& units, std::size_t /*workers*/) const {
    std::ranges::stable_sort(units, std::greater<>(),
                             [&](std::uint64_t unit) { return cost(unit); });
  }
  /// Whether an earlier launch did this unit.
  [[nodiscard]] virtual bool finished(std::size_t unit) const = 0;
  /// Takes a unit's result, after its rank has flushed.
  virtual void record(const Outcome& outcome) = 0;
  /// Makes all that was recorded survive a kill.
  virtual void commit() = 0;
};

}  // namespace nerode
