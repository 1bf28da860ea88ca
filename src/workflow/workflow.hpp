#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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
  /// Set if some work outlasted its timing. `core_seconds` is then a guess, and this is certain.
  std::optional<double> least_core_seconds = {};
};

Launch launch_of(const Setting& setting);

/// Collective. Runs a job. `what` describes it. On the root, `finish` then gives the output its
/// name.
void run_to_end(Job& job, const std::string& what, const Setting& setting,
                const std::function<void()>& finish);

void note_already_finished(const Setting& setting);

/// The most that this process has held so far.
std::uint64_t peak_memory();

}  // namespace nerode
