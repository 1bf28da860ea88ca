#pragma once

#include <span>
#include <vector>

#include "nerode/sweep/summary.hpp"
#include "report/document.hpp"

namespace nerode {

/// Places in the summary: of every problem, and of those among L1 to L15.
std::vector<std::size_t> all_problems(const Summary& summary);
std::vector<std::size_t> language_problems(const Summary& summary);

/// Whether the method has rates on each of the 15 languages, so that the paper's mean compares.
bool covers_all_languages(const Summary& summary, std::size_t method);

/// Each file, how far it has come, and its settings.
Section sweeps_section(std::span<const SweepResults> sweeps);
/// Those of the paper's Tables 1 to 3 that the sweep has runs for.
Document paper_tables(const Summary& summary);
/// One rate, with a line for each problem and a column for each method.
Section rate_matrix(const Summary& summary, std::size_t rate);
/// A line for each problem and method.
Section comparison_table(const Summary& summary);
/// The runs that are missing, failed or timed out, with the reasons. No lines if there are none.
Section trouble_table(const Summary& summary);
Table csv_table(const Summary& summary);

}  // namespace nerode
