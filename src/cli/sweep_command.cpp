#include <fmt/format.h>

#include "cli/long_job.hpp"
#include "cli/shared_options.hpp"
#include "workflow/sweep_workflow.hpp"

namespace nerode::cli {
namespace {

GridSpec grid_from(const Call& call) {
  constexpr std::uint64_t kMost = 100'000'000;
  const Arguments& arguments = call.arguments;
  GridSpec spec;
  spec.problems = arguments.list("problems").value_or(spec.problems);
  spec.methods = arguments.list("methods").value_or(spec.methods);
  spec.samples = arguments.whole("samples", 1, kMost).value_or(spec.samples);
  spec.folds = arguments.whole("folds", 2, kMost).value_or(spec.folds);
  spec.trials = arguments.whole("trials", 1, kMost).value_or(spec.trials);
  spec.time_limit = arguments.positive("time-limit").value_or(spec.time_limit);
  spec.seed = call.context.seed;
  spec.options = learning_from(arguments);
  spec.read = reading_from(arguments);
  return spec;
}

void run_sweep_command(Call& call) {
  check_job_output(call);
  const Grid grid(grid_from(call), call.context);
  run_or_forecast(
      call, [&](const Setting& setting) { run_sweep(grid, setting); },
      [&](const Setting& setting) { return forecast_sweep(grid, setting); });
}

std::string methods_help() {
  std::string names;
  for (const Method& method : methods()) names += fmt::format(" {}", method.name);
  return fmt::format("any of{} (default: those of the 1997 paper)", names);
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Run methods on problems, one row a run; by default, the 1997 benchmark",
      .usage = "-o OUT.h5",
      .options = joined(
          {output_options("OUT.h5", "where the rows go; the same command resumes it"),
           {{"config", "FILE", "a grid file: lines of 'option = value'; the command line wins"},
            {"problems", "P,...",
             "dupont (default), L1 to L15, abbadingo:STATES:STRINGS, a target automaton's file, "
             "TRAIN:TEST files, or one file to cut into folds. A file of strings may be "
             "STRINGS@LABELS "
             "or POSITIVES+NEGATIVES, NAME= in front names the problem, and ::OPTION=VALUE behind "
             "says how to read it"},
            {"methods", "M,...", methods_help()},
            {"samples", "N", "samples of each problem that has a target (default 10)"},
            {"folds", "N", "folds of a file without a test file (default 5)"},
            {"trials", "N", "runs of each method on each sample (default 2)"},
            {"time-limit", "SECONDS", "for each run"},
            seed_option(),
            dry_run_option()},
           learning_options(),
           reading_options()}),
      .example = "mpirun nerode sweep -o grid.h5 && nerode report grid.h5",
      .uses_ranks = [](const Arguments& arguments) { return !arguments.has("dry-run"); },
      .run = run_sweep_command};
}

}  // namespace nerode::cli
