#include "merge/greedy/target_prior.hpp"

#include <algorithm>

namespace nerode::merge {

void TargetPrior::add(const OpenTransition& transition, std::uint32_t target) {
  const bool loop = target == transition.source;
  by_output_[number_of(transition.output) + 1].push_back({transition.input, loop ? kLoop : target});
  if (target == entering_.size()) entering_.push_back(0);
  ++(loop ? loops_ : entering_[target]);
  ++settled_;
}

std::span<const double> TargetPrior::chances(const OpenTransition& transition) {
  const std::vector<Settled>& alike = by_output_[number_of(transition.output) + 1];
  const auto same_input =
      static_cast<double>(std::ranges::count(alike, transition.input, &Settled::input));
  // Each level counts for one transition of the next.
  const double with_input = 1 / (same_input + 1);
  const double with_output = with_input / static_cast<double>(alike.size() + 1);
  const double with_any = with_output / (settled_ + 0.5 * static_cast<double>(entering_.size()));
  chances_.resize(entering_.size());
  std::ranges::transform(entering_, chances_.begin(),
                         [&](double entering) { return (entering + 0.5) * with_any; });
  chances_[transition.source] += loops_ * with_any;
  for (const Settled& settled : alike) {
    chances_[settled.target == kLoop ? transition.source : settled.target] +=
        with_output + (settled.input == transition.input ? with_input : 0);
  }
  return chances_;
}

}  // namespace nerode::merge
