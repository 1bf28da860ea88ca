#include "workflow/workflow.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

namespace nerode {

Launch launch_of(const Setting& setting) {
  return {static_cast<std::uint64_t>(setting.ranks.size()),
          static_cast<std::uint64_t>(setting.context.threads)};
}

void run_to_end(Job& job, const std::string& what, const Setting& setting,
                const std::function<void()>& finish) {
  const Clock::time_point start = Clock::now();
  if (setting.ranks.is_root()) {
    std::size_t finished = 0;
    for (std::size_t unit = 0; unit < job.units(); ++unit) finished += job.finished(unit) ? 1 : 0;
    setting.context.inform(
        fmt::format("{}; units: {}, ranks: {}, threads a rank: {}{}", what, job.units(),
                    setting.ranks.size(), setting.context.threads,
                    finished == 0 ? "" : fmt::format("; resuming with {} done", finished)));
  }
  run_job(job, setting.ranks, setting.context, setting.show_progress);
  if (!setting.ranks.is_root()) return;
  finish();
  setting.context.inform(fmt::format("wrote {} in {:.2f} s", setting.output, seconds_since(start)));
}

void note_already_finished(const Setting& setting) {
  setting.context.inform(
      fmt::format("{} is already finished; ‹overwrite› would redo it", setting.output));
}

std::uint64_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

}  // namespace nerode
