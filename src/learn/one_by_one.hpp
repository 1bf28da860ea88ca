#pragma once

#include <span>

#include "nerode/learn/method.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

inline void keep_learned(Learned learned, Fit& fit) {
  if (!fit.model) fit.model.emplace();
  fit.model->classifier = std::move(learned.dfa);
  if (!learned.consistent) fit.model->facts.push_back({"consistent", "no"});
  fit.cut_short |= learned.timed_out;
}

/// Learns one fit's model, under a context that holds the fit's seed and deadline.
using FitOne = void (*)(Fit& fit, const MethodOptions& options, const Context& context);

/// Method::fit for a method that gains nothing from a batch.
template <FitOne kFitOne>
void one_by_one(std::span<Fit> fits, const MethodOptions& options, const Context& context) {
  for (Fit& fit : fits) {
    if (fit.error) continue;
    const Clock::time_point start = Clock::now();
    Context own = context.limited_to(fit.time_limit);
    own.seed = fit.seed;
    try {
      if (&fit != fits.data()) context.throw_if_stop_requested();
      kFitOne(fit, options, own);
    } catch (const Interrupted&) {
      fit.model.reset();
      fit.cut_short = true;
    } catch (const std::exception&) {
      fit.model.reset();
      fit.error = std::current_exception();
    }
    fit.seconds += seconds_since(start);
  }
}

}  // namespace nerode
