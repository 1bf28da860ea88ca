#include "merge/greedy/target_prior.hpp"

namespace nerode::merge {

void TargetPrior::add(const OpenTransition& transition, std::uint32_t target) {
  const bool loop = target == transition.source;
  by_output_[number_of(transition.output) + 1].push_back({transition.input, loop ? kLoop : target});
  if (target == entering_.size()) entering_.push_back(0);
  ++(loop ? loops_ : entering_[target]);
  ++settled_;
}

double TargetPrior::chance(const OpenTransition& transition, std::uint32_t target) const {
  const bool loop = target == transition.source;
  const std::vector<Settled>& alike = by_output_[number_of(transition.output) + 1];
  double hits = 0;
  double same_input = 0;
  double hits_with_input = 0;
  for (const Settled& settled : alike) {
    const double hit = settled.target == target || (loop && settled.target == kLoop) ? 1 : 0;
    hits += hit;
    if (settled.input != transition.input) continue;
    ++same_input;
    hits_with_input += hit;
  }
  // Each level counts for one transition of the next.
  const auto states = static_cast<double>(entering_.size());
  const double of_all = (entering_[target] + (loop ? loops_ : 0) + 0.5) / (settled_ + 0.5 * states);
  const double of_output = (hits + of_all) / (static_cast<double>(alike.size()) + 1);
  return (hits_with_input + of_output) / (same_input + 1);
}

}  // namespace nerode::merge
