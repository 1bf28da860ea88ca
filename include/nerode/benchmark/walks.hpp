#pragma once

#include <cstddef>
#include <vector>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/random.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// Draws labelled strings as random walks on a target automaton. A walk for one class takes only
/// transitions after which a state of that class can still be reached, and may stop at such a
/// state.
class Walks {
 public:
  explicit Walks(const Dfa& target);

  /// The target, minimal and complete.
  [[nodiscard]] const Dfa& target() const { return target_; }

  /// A structurally complete sample without repeats, the last class first. For each class: n walks
  /// that stop with probability 1/2, until they have taken every usable transition and ended in
  /// every state of the class; then 3n more; and the empty string. What a quarter of a million
  /// symbols of walks have not covered, shortest strings do.
  [[nodiscard]] Sample complete_sample(Random& random) const;

 private:
  /// The part of the target that the walks of one class may use.
  struct Usable {
    Label label = Label::unknown;
    std::vector<std::size_t> first = {};  ///< Each state's place in `symbols`, then the end.
    std::vector<Symbol> symbols = {};
    std::vector<Symbol> toward_class = {};  ///< Begins a shortest way, if one is needed.
    std::size_t states_of_class = 0;
  };
  class Walker;

  [[nodiscard]] Usable usable_for(Label label) const;

  Dfa target_;
  std::vector<Usable> classes_;
};

}  // namespace nerode
