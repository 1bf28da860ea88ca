#pragma once

#include "nerode/sweep/summary.hpp"
#include "report/document.hpp"

namespace nerode {

// Each section has no picture if there is nothing to draw.

/// Table 3 with its intervals, beside the paper's figures.
Section paper_chart(const Summary& summary);
Section time_chart(const Summary& summary);
/// When each worker was busy.
Section workers_chart(const SweepResults& sweep);

}  // namespace nerode
