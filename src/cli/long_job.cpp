#include "cli/long_job.hpp"

#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {

void run_or_forecast(Call& call, const std::function<void(const Setting&)>& run,
                     const std::function<Forecast(const Setting&)>& forecast) {
  Setting setting{call.ranks, call.context, call.arguments.text("output").value_or(""),
                  call.arguments.has("overwrite"),
                  [&](const Progress& progress) { call.console.progress(progress); }};
  if (!call.arguments.has("dry-run")) {
    stop_on_signals(setting.context);
    run(setting);
  } else if (call.ranks.is_root()) {
    const Forecast expected = forecast(setting);
    print(fmt::format(
        "units: {}\nmemory_per_rank: {}\ndisk: {}\ncore_hours: {:.3g}\ncore_seconds: {:.3g}\n",
        expected.units, size_text(expected.memory_per_rank), size_text(expected.disk),
        expected.core_seconds / 3600, expected.core_seconds));
    if (expected.least_core_seconds) {
      print(
          fmt::format("forecast: only a guess, since runs outlasted their timing; they take at "
                      "least {:.3g} core seconds, "
                      "and perhaps far more than the guess. --time-limit bounds them\n",
                      *expected.least_core_seconds));
    }
  }
}

void check_job_output(const Call& call) {
  if (call.arguments.has("dry-run") && !call.arguments.has("output")) return;
  check_output_place(output_path(call.arguments));
}

}  // namespace nerode::cli
