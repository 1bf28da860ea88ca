#pragma once

#include <optional>

#include "kernel/gram_problem.hpp"
#include "workflow/workflow.hpp"

namespace nerode {

/// A Gram matrix as the user asks for it. The same on every rank.
struct GramRequest {
  Sample input;
  std::optional<Sample> against;
  KernelSpec spec;
  Precision precision = Precision::float32;
  /// On the root: the output is a finished matrix of so many first strings, whose sample has that
  /// fingerprint.
  std::size_t known = 0;
  std::uint64_t known_fingerprint = 0;
};

/// Collective. Computes the matrix into the output, or what an earlier launch left of it.
void run_gram(const GramRequest& request, const Setting& setting);

/// Times slices of a few tiles. Writes nothing.
Forecast forecast_gram(const GramRequest& request, const Setting& setting);

}  // namespace nerode
