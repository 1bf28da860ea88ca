#pragma once

#include "cli/command.hpp"
#include "workflow/workflow.hpp"

namespace nerode::cli {

/// Runs a resumable job until it ends or a signal comes or, with --dry-run, prints its forecast.
void run_or_forecast(Call& call, const std::function<void(const Setting&)>& run,
                     const std::function<Forecast(const Setting&)>& forecast);

/// Fails before any input is read if the job could not be written where -o says.
void check_job_output(const Call& call);

}  // namespace nerode::cli
