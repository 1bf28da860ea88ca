#pragma once

#include <span>

#include "nerode/learn/method.hpp"

namespace nerode {

double net_cost(const SampleSize& size, const MethodOptions& options);

std::vector<Result> learn_nets(NetOrder order, std::span<const Task> tasks,
                               const MethodOptions& options, const Context& context);

/// Replaces a result's net by the automaton extracted from it.
Result extract_from_net(const Sample& sample, Result of_net, const MethodOptions& options,
                        const Context& context);

}  // namespace nerode
