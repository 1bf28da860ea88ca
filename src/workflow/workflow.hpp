#pragma once

#include <cstdint>
#include <string>

#include "cluster/ranks.hpp"
#include "cluster/scheduler.hpp"
#include "store/resumable_file.hpp"

namespace nerode {

/// Where a long computation runs, and where its result goes.
struct Setting {
  Ranks& ranks;
  Context context;
  std::string output;
  bool overwrite = false;
  ShowProgress show_progress = [](const Progress&) {};
};

/// What a computation would take, for --dry-run.
struct Forecast {
  std::size_t units = 0;
  std::uint64_t memory_per_rank = 0;
  std::uint64_t disk = 0;
  double core_seconds = 0;
};

Launch launch_of(const Setting& setting);

/// Collective. Runs a job, and gives the root's `output` its name. `what` describes the job.
void run_to_end(Job& job, ResumableFile* output, const std::string& what, const Setting& setting);

void note_already_finished(const Setting& setting);

/// The most that this process has held so far.
std::uint64_t peak_memory();

}  // namespace nerode
