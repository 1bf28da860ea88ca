#include "cli/shared_options.hpp"
#include "nerode/report/report.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {
namespace {

void run_report(Call& call) {
  const Arguments& arguments = call.arguments;
  const std::string output = arguments.has("output") ? output_path(arguments) : "";
  const auto name = arguments.text("format");
  const ReportFormat format = name ? report_format_named(*name) : report_format_for(output);
  if (output.empty()) return print(report(arguments.operands(), format, call.context));

  check_output(output, arguments.has("overwrite"));
  write_output(output, report(arguments.operands(), format, call.context),
               arguments.has("overwrite"));
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Show the tables of sweeps, or describe Gram files or models",
          .usage = "FILE.h5...",
          .least_operands = 1,
          .most_operands = SIZE_MAX,
          .options =
              joined({{{"format", "F",
                        "text, markdown, csv, latex or html, which has pictures (default: by the "
                        "ending of -o, or else text)"}},
                      output_options("FILE", "where the report goes (default: standard output)")}),
          .example = "nerode report seed1.h5 seed2.h5 -o tables.html",
          .run = run_report};
}

}  // namespace nerode::cli
