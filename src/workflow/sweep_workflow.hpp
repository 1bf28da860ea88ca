#pragma once

#include "nerode/sweep/grid.hpp"
#include "workflow/workflow.hpp"

namespace nerode {

/// Collective. Runs the grid into the output, or what an earlier launch left of it.
/// If a run failed, this throws on the root once the file is finished.
void run_sweep(const Grid& grid, const Setting& setting);

/// Times a few units. Writes nothing.
Forecast forecast_sweep(const Grid& grid, const Setting& setting);

}  // namespace nerode
