#pragma once

#include <functional>

#include "nerode/merge/learned.hpp"

namespace nerode::merge {

/// Learns many traces from some of them, adding those that the machine gets wrong or that take its
/// rarest transitions, until it gets all right. Every step of a trace is evidence, so a tree of
/// them all would add little but memory. Other samples are learned whole.
Learned on_working_set(const Sample& sample, const std::function<Learned(const Sample&)>& learn);

}  // namespace nerode::merge
