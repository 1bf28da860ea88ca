#pragma once

#include <span>
#include <string>
#include <string_view>

#include "nerode/sweep/results.hpp"

namespace nerode {

/// Only HTML has pictures. It is one page that needs no network; LaTeX is a fragment to \input.
enum class ReportFormat { text, markdown, csv, latex, html };

/// Throws InputError for an unknown name.
ReportFormat report_format_named(std::string_view name);
/// The format that a file's ending suggests, or else text.
ReportFormat report_format_for(const std::string& path);

/// Of sweeps, which it pools, or of Gram files, or of models. Throws InputError for a file that is
/// none of these, or for a mixture. Drawing an automaton runs Graphviz's `dot`.
std::string report(std::span<const std::string> paths, ReportFormat format,
                   const Context& context = {});

std::string sweep_report(std::span<const SweepResults> sweeps, ReportFormat format,
                         const Context& context = {});

}  // namespace nerode
