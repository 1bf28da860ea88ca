#pragma once

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// Oncina and Garcia's RPNI: takes the prefixes of the positives in shortlex order, and keeps the
/// first merge of each that accepts no negative. Missing transitions reject. With several
/// classes or with traces, it takes every prefix.
Learned rpni(const Sample& sample, const Context& context = {});

/// RPNI on the prefix tree of both classes. Takes the successors of the oldest state first.
Learned rpni_apta(const Sample& sample, const Context& context = {});

}  // namespace nerode
