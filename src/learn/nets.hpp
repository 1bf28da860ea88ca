#pragma once

#include <span>

#include "nerode/learn/method.hpp"

namespace nerode {

double net_cost(const SampleSize& size, const MethodOptions& options);

void fit_nets(NetOrder order, std::span<Fit> fits, const MethodOptions& options,
              const Context& context);

/// Replaces a fit's net by the automaton extracted from it.
void fit_dufa(Fit& fit, const MethodOptions& options, const Context& context);

}  // namespace nerode
