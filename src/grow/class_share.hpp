#pragma once

#include <span>
#include <vector>

#include "grow/table.hpp"

namespace nerode::grow {

/// False if the strings cannot have been drawn uniformly within their class and length. Some class
/// would then hold at least an even share of all strings, and its pairs of symbols would tell
/// little.
bool may_be_uniform(const Sample& sample);

/// The share of all strings of one length that end in some of the states, and what a redirection
/// would make of it.
class ClassShare {
 public:
  /// `inside` is 1 for those states and 0 for the others. O(length * states * (states + symbols)).
  ClassShare(const Table& table, std::vector<double> inside, std::size_t length);

  [[nodiscard]] double share() const { return share_; }
  /// If one of the state's transitions led to `target` in place of `old`; exact for strings that
  /// take it once.
  [[nodiscard]] double change(std::size_t state, std::size_t old, std::size_t target) const {
    return through_[state * states_ + target] - through_[state * states_ + old];
  }

 private:
  std::size_t states_;
  double share_;
  std::vector<double> through_;  ///< As [state][target]: the share that one such transition adds.
};

}  // namespace nerode::grow
