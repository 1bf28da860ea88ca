#pragma once

#include <cstdint>
#include <span>

#include "nerode/benchmark/problem.hpp"
#include "nerode/learn/model.hpp"

namespace nerode {

/// How many test strings of each class there are, and how many a model classifies rightly.
struct Tally {
  std::int64_t positives = 0;
  std::int64_t negatives = 0;
  std::int64_t accepted_positives = 0;
  std::int64_t rejected_negatives = 0;

  /// Skips an unlabelled string.
  void add(Label truth, Label answer, std::int64_t count = 1);
  bool operator==(const Tally&) const = default;
};

Tally tally(std::span<const Label> truths, std::span<const Label> answers);

/// On the instance's test strings. Where these are all short strings, an automaton is scored by
/// counting paths in its product with the target: O(length * symbols * states * states).
Tally score(const Model& model, const Instance& instance, const Context& context = {});

}  // namespace nerode
