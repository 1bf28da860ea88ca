#pragma once

#include <span>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

/// Fills `matrix`, row by row, with the kernel of each string of `rows` and each of `columns`.
/// Pass one object as both to compute half of a symmetric matrix and mirror it.
///
/// An entry depends only on its two strings, the spec and the seed: not on the other strings, the
/// threads or the processor. Beyond `matrix`, memory is bounded by one tile a thread.
/// Throws Interrupted if the context says to stop or runs out of time.
void gram(const Sample& rows, const Sample& columns, const KernelSpec& spec,
          std::span<float> matrix, const Context& context = {});
void gram(const Sample& rows, const Sample& columns, const KernelSpec& spec,
          std::span<double> matrix, const Context& context = {});

}  // namespace nerode
