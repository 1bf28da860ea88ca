#pragma once

#include <cstddef>
#include <vector>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/random.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// Draws evenly among the strings of one class and length, by counting paths in a target.
/// Time and memory grow with its states times its classes times the longest length.
class UniformStrings {
 public:
  /// Takes lengths up to 40 more than the target's depth, so that strings can reach any state.
  /// Throws InputError if that makes too large a table.
  explicit UniformStrings(const Dfa& target);

  [[nodiscard]] std::size_t longest() const { return longest_; }
  [[nodiscard]] bool exists(Label label, std::size_t length) const {
    return shares(label, length)[0] > 0;
  }
  /// One must exist.
  [[nodiscard]] std::vector<Symbol> draw(Label label, std::size_t length, Random& random) const;

  /// Up to `count` distinct strings of each class that are not in `seen`. Each length has as many
  /// of one class as of any other, so length says nothing of the label. Only if that leaves no
  /// string, as where length is what decides, do lengths with one class serve.
  [[nodiscard]] Sample test_sample(const Sample& seen, std::size_t count, Random& random) const;

 private:
  /// For each state, the share of the strings of that length that lead from it to the class.
  [[nodiscard]] const long double* shares(Label label, std::size_t length) const {
    return &shares_[number_of(label)][length * target_.states()];
  }

  Dfa target_;
  std::size_t longest_;
  /// A double would round one string in 2^1075 to none.
  std::vector<std::vector<long double>> shares_;
};

}  // namespace nerode
