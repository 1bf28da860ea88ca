#include "nerode/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "formats/text.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/store/model_file.hpp"
#include "nerode/sweep/published.hpp"
#include "report/gram_report.hpp"
#include "report/model_report.hpp"
#include "report/sweep_charts.hpp"
#include "report/sweep_tables.hpp"
#include "store/sweep_file.hpp"

namespace nerode {
namespace {

struct FormatName {
  ReportFormat format;
  std::string_view name;
  std::string_view ending;
};

constexpr std::array<FormatName, 5> kFormatNames = {{{ReportFormat::text, "text", ".txt"},
                                                     {ReportFormat::markdown, "markdown", ".md"},
                                                     {ReportFormat::csv, "csv", ".csv"},
                                                     {ReportFormat::latex, "latex", ".tex"},
                                                     {ReportFormat::html, "html", ".html"}}};

std::string kind_of_file(const std::string& path) {
  return is_automaton_path(path) ? "model" : open_output(path).kind();
}

bool goes_beyond_the_paper(const Summary& summary) {
  return language_problems(summary).size() < summary.problems.size() ||
         std::ranges::any_of(
             summary.methods, [](const std::string& name) { return !published_mean(name); });
}

}  // namespace

ReportFormat report_format_named(std::string_view name) {
  const auto* found = std::ranges::find(kFormatNames, name, &FormatName::name);
  if (found != kFormatNames.end()) return found->format;
  throw InputError(fmt::format("‹format›: '{}' is not text, markdown, csv, latex or html", name));
}

ReportFormat report_format_for(const std::string& path) {
  const std::string ending = std::filesystem::path(path).extension();
  const auto* found = std::ranges::find(kFormatNames, ending, &FormatName::ending);
  return found != kFormatNames.end() ? found->format : ReportFormat::text;
}

std::string sweep_report(std::span<const SweepResults> sweeps, ReportFormat format,
                         const Context& context) {
  const Summary summary = summarise(sweeps);
  for (const std::string& warning : summary.warnings) context.note(warning);
  if (format == ReportFormat::csv) return render({{"", csv_table(summary)}}, format);

  const bool pictures = format == ReportFormat::html;
  const bool beyond = goes_beyond_the_paper(summary);
  Document document = {sweeps_section(sweeps)};
  document[0].notes = summary.warnings;
  if (pictures || beyond) document.push_back(rate_matrix(summary, kTot));
  if (Section balanced = rate_matrix(summary, kAv); beyond && !balanced.table.lines.empty())
    document.push_back(std::move(balanced));
  if (pictures) {
    document.insert(document.end(), {paper_chart(summary), time_chart(summary)});
    for (const SweepResults& sweep : sweeps) document.push_back(workers_chart(sweep));
  }
  if (beyond) document.push_back(comparison_table(summary));
  std::ranges::move(paper_tables(summary), std::back_inserter(document));
  document.push_back(trouble_table(summary));
  std::erase_if(document, [](const Section& section) {
    return section.table.lines.empty() && section.picture.empty();
  });
  return render(document, format);
}

std::string report(std::span<const std::string> paths, ReportFormat format,
                   const Context& context) {
  if (paths.empty()) throw InputError("there is no file to report on");
  const std::string kind = kind_of_file(paths[0]);
  std::vector<SweepResults> sweeps;
  Document document;
  for (const std::string& path : paths) {
    if (const std::string other = &path == paths.data() ? kind : kind_of_file(path);
        other != kind) {
      throw InputError(fmt::format("{} is a {} file and {} a {} file: report on one kind at a time",
                                   paths[0], kind, path, other));
    }
    if (kind == "sweep") {
      sweeps.push_back(read_sweep(path));
    } else {
      std::ranges::move(kind == "gram" ? gram_document(path)
                                       : model_document(load_model(path, context), path, format),
                        std::back_inserter(document));
    }
  }
  return valid_utf8(kind == "sweep" ? sweep_report(sweeps, format, context)
                                    : render(document, format));
}

}  // namespace nerode
