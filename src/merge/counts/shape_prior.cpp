#include "merge/counts/shape_prior.hpp"

#include <algorithm>
#include <cmath>

#include "core/log_gamma.hpp"

namespace nerode::merge {
namespace {

/// There is always room for a few more states.
constexpr double kSpareSize = 1.03;

double anywhere(const ShapePrior& prior, std::size_t settled) {
  return 1 - prior.loop - (settled > 0 ? prior.parallel : 0);
}

/// Calls visit(is_loop, alike, settled) for each transition.
void for_each_choice(const Skeleton& skeleton, const auto& visit) {
  std::vector<std::uint32_t> alike(skeleton.states());
  for (State state = 0; state < skeleton.states(); ++state) {
    const auto row = std::span(skeleton.next).subspan(state * skeleton.symbols, skeleton.symbols);
    std::size_t settled = 0;
    for (const State target : row) {
      if (target == kNoState) continue;
      visit(target == state, alike[target], settled);
      if (target == state) continue;
      ++alike[target];
      ++settled;
    }
    for (const State target : row) {
      if (target != kNoState) alike[target] = 0;
    }
  }
}

}  // namespace

double ShapePrior::old_target(std::size_t states, bool is_loop, std::size_t alike,
                              std::size_t settled) const {
  return anywhere(*this, settled) / std::max(size, kSpareSize * static_cast<double>(states)) +
         (is_loop ? loop : 0) +
         (alike > 0 ? parallel * static_cast<double>(alike) / static_cast<double>(settled) : 0);
}

double ShapePrior::new_target(std::size_t states, std::size_t settled) const {
  const auto known = static_cast<double>(states);
  return anywhere(*this, settled) * (1 - known / std::max(size, kSpareSize * known));
}

double ShapePrior::log_chance(const Skeleton& skeleton) const {
  const auto states = static_cast<double>(skeleton.states());
  const ShapePrior sized{states, loop, parallel};
  double sum = 0;
  double free_choices = 1;  // The start is one.
  for_each_choice(skeleton, [&](bool is_loop, std::size_t alike, std::size_t settled) {
    const bool is_free = !(is_loop && loop > 0) && !(alike > 0 && parallel > 0);
    free_choices += is_free ? 1 : 0;
    sum +=
        std::log(is_free ? anywhere(*this, settled) : sized.old_target(0, is_loop, alike, settled));
  });
  // Among n states, so many choices meet just these with chance n! / (n - states)! / n^choices.
  double best = -HUGE_VAL;
  for (int step = 0; step < 30; ++step) {
    const double all = states * std::exp2(step / 15.0);
    const double own =
        log_gamma(all + 1) - log_gamma(all - states + 1) - free_choices * std::log(all);
    if (own < best) break;
    best = own;
  }
  return sum + best;
}

ShapePrior ShapePrior::fitted(const Skeleton& skeleton) {
  const auto states = static_cast<double>(skeleton.states());
  double transitions = 2;
  double later = 2;
  double loops = 0;
  double parallels = 0;
  for_each_choice(skeleton, [&](bool is_loop, std::size_t alike, std::size_t settled) {
    ++transitions;
    later += settled > 0 ? 1 : 0;
    loops += (is_loop ? 1 : 0) - 1 / states;
    parallels += alike > 0 ? 1 : 0;
  });
  // A few are chance, or an effect of the prior itself.
  const auto share = [](double count, double all) {
    return count > 2 && count > 0.04 * all ? count / all : 0;
  };
  ShapePrior prior{kSpareSize * states, share(loops, transitions),
                   share(parallels - later / states, later)};
  const double excess = std::max(1.0, (prior.loop + prior.parallel) / 0.95);
  return {prior.size, prior.loop / excess, prior.parallel / excess};
}

}  // namespace nerode::merge
