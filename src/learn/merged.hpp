#pragma once

#include "nerode/learn/method.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// A merging learner's automaton as a result, or in place of the model of an earlier one.
inline Result result_of(Learned learned, Result result = {}) {
  if (!result.model) result.model.emplace();
  result.model->classifier = std::move(learned.dfa);
  if (!learned.consistent) result.model->facts.push_back({"consistent", "no"});
  if (learned.timed_out) result.status = Result::Status::cut_short;
  return result;
}

}  // namespace nerode
