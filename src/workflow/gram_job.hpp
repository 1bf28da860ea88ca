#pragma once

#include <vector>

#include "cluster/job.hpp"
#include "kernel/tile_units.hpp"
#include "store/gram_file.hpp"

namespace nerode {

/// A unit is one part of one tile. The rank that estimates a whole tile also writes it. The parts
/// of a split tile go to the root, which adds them and keeps their sum in a checkpoint until the
/// last.
class GramJob : public Job {
 public:
  /// `output` is the root's, started; null on other ranks.
  GramJob(const GramProblem& problem, const Tiling& tiling, const MatrixPlace& place,
          const std::string& path, ResumableFile* output, std::size_t threads);

  [[nodiscard]] std::size_t units() const override { return units_.size(); }
  [[nodiscard]] double cost(std::size_t unit) const override;
  Bytes run(std::size_t unit, std::size_t thread, const Context& context) override;
  void flush() override;
  [[nodiscard]] bool finished(std::size_t unit) const override;
  void record(const Outcome& outcome) override;
  void commit() override;

 private:
  /// Both return the checksum of what they wrote.
  std::uint64_t write_tile(const Tile& tile, TileEstimator& estimator) const;
  template <typename Real>
  std::uint64_t write_bands(const Tile& tile, TileEstimator& estimator) const;

  const GramProblem& problem_;
  TileUnits units_;
  MatrixPlace place_;
  RawFile matrix_;
  ResumableFile* output_;
  std::vector<bool> parts_saved_;
};

}  // namespace nerode
