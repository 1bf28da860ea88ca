#pragma once

#include <optional>

#include "kernel/tile_estimator.hpp"
#include "store/gram_file.hpp"

namespace nerode {

/// Writes tiles into an unfinished Gram file, from any thread of any rank.
class TileWriter {
 public:
  /// `known` is that of a finished matrix of the first strings at `path`, or has no rows.
  TileWriter(const std::string& path, const MatrixPlace& place, const MatrixPlace& known,
             bool symmetric);

  /// The estimator has the whole sums of what `past_known` leaves of the tile. Writes the mirror
  /// image too, and gives the checksum of all that.
  std::uint64_t write(const Tile& tile, TileEstimator& estimator) const;
  void sync() const { file_.sync(); }

 private:
  template <typename Real>
  std::uint64_t write_bands(const Tile& tile, TileEstimator& estimator) const;
  template <typename Real>
  void read_known(const Tile& band, std::span<Real> entries) const;
  template <typename Real>
  std::uint64_t write_band(const Tile& band, std::span<const Real> entries, bool mirror) const;

  RawFile file_;
  MatrixPlace place_;
  std::optional<RawFile> known_file_;
  MatrixPlace known_;
  bool symmetric_;
};

}  // namespace nerode
