#pragma once

#include <string>

#include "nerode/sweep/grid.hpp"
#include "store/resumable_file.hpp"

namespace nerode {

/// A sweep's output, open for writing. Its items are the grid's runs.
class SweepWriter {
 public:
  /// Makes the file unless there is one to resume. See ResumableFile for what it refuses.
  SweepWriter(const std::string& path, const Grid& grid, bool overwrite, const Launch& launch);

  static std::uint64_t bytes_for(const Grid& grid);

  [[nodiscard]] ResumableFile& file() { return file_; }
  [[nodiscard]] const ResumableFile& file() const { return file_; }
  /// `time` counts from the start of this launch. A row that is still pending stays to be run.
  void write(std::size_t unit, const UnitTime& time, std::span<const Row> rows);

 private:
  const Grid& grid_;
  ResumableFile file_;
  std::size_t row_bytes_ = 0;
  std::uint64_t runs_offset_ = 0;
  std::uint64_t units_offset_ = 0;
  std::size_t stored_units_ = 0;
};

/// Of each run of a finished sweep.
std::vector<RunStatus> read_statuses(const std::string& path);

/// Reads a sweep, finished or not. Throws InputError if the file is not one.
SweepResults read_sweep(const std::string& path);

}  // namespace nerode
