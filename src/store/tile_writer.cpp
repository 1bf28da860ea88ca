#include "store/tile_writer.hpp"

#include <fcntl.h>

#include <algorithm>

#include "kernel/transpose.hpp"

namespace nerode {

TileWriter::TileWriter(const std::string& path, const MatrixPlace& place, const MatrixPlace& known,
                       bool symmetric)
    // Format version 1 let writers share a page, which NFS keeps apart only in synchronous writes.
    : file_(unfinished_path(path), O_WRONLY | (place.in_whole_pages() ? 0 : O_DSYNC)),
      place_(place),
      known_(known),
      symmetric_(symmetric) {
  if (known.rows > 0) known_file_.emplace(path, O_RDONLY);
}

std::uint64_t TileWriter::write(const Tile& tile, TileEstimator& estimator) const {
  return place_.precision == Precision::float32 ? write_bands<float>(tile, estimator)
                                                : write_bands<double>(tile, estimator);
}

template <typename Real>
std::uint64_t TileWriter::write_bands(const Tile& tile, TileEstimator& estimator) const {
  const std::size_t width = tile.columns.size();
  const std::size_t known_width = width - past_known(tile, known_.rows).columns.size();
  const bool diagonal = symmetric_ && tile.rows == tile.columns;
  // On the diagonal, the new rows' entries with the known columns mirror those above them.
  std::vector<Real> above(diagonal ? known_width * (width - known_width) : 0);
  if (!above.empty()) estimator.write_rows({0, known_width}, above.data(), width - known_width);

  std::uint64_t checksum = 0;
  std::vector<Real> entries(std::min(Tiling::kGrain, tile.rows.size()) * width);
  for (std::size_t top = 0; top < tile.rows.size(); top += Tiling::kGrain) {
    const Range rows{top, std::min(top + Tiling::kGrain, tile.rows.size())};
    const Tile band{{tile.rows.begin + rows.begin, tile.rows.begin + rows.end}, tile.columns};
    read_known<Real>(band, entries);
    if (known_width < width) estimator.write_rows(rows, &entries[known_width], width);
    if (const std::size_t first = std::max(top, known_width); !above.empty() && first < rows.end) {
      transpose(&above[first - known_width], width - known_width, known_width, rows.end - first,
                &entries[(first - top) * width], width);
    }
    checksum += write_band<Real>(band, entries, symmetric_ && !diagonal);
    file_.start_sync();
  }
  return checksum;
}

template <typename Real>
void TileWriter::read_known(const Tile& band, std::span<Real> entries) const {
  if (!known_file_ || band.rows.begin >= known_.rows) return;
  std::vector<Real> chunk(known_.chunk_rows * known_.chunk_columns);
  const std::size_t end = std::min(band.columns.end, known_.columns);
  for (std::size_t left = band.columns.begin; left < end; left += Tiling::kGrain) {
    known_file_->read_at(known_.chunk_offset(band.rows.begin, left),
                         std::as_writable_bytes(std::span(chunk)));
    for (std::size_t row = 0; row < std::min(band.rows.end, known_.rows) - band.rows.begin; ++row) {
      std::copy_n(&chunk[row * known_.chunk_columns], std::min(Tiling::kGrain, end - left),
                  &entries[row * band.columns.size() + left - band.columns.begin]);
    }
  }
}

/// At most one grain of rows, given row by row.
template <typename Real>
std::uint64_t TileWriter::write_band(const Tile& band, std::span<const Real> entries,
                                     bool mirror) const {
  const std::size_t stride = place_.chunk_columns;
  const std::size_t height = band.rows.size();
  std::vector<Real> chunk(place_.chunk_rows * stride);
  std::uint64_t checksum = 0;
  for (std::size_t left = 0; left < band.columns.size(); left += stride) {
    const std::size_t width = std::min(stride, band.columns.size() - left);
    const auto write_chunk = [&](std::size_t row, std::size_t column, const auto& fill) {
      if (height * width < chunk.size()) std::ranges::fill(chunk, 0);
      fill();
      for (std::size_t line = 0; line < std::min(place_.chunk_rows, place_.rows - row); ++line) {
        const std::span piece(&chunk[line * stride], std::min(stride, place_.columns - column));
        checksum += piece_checksum(row + line, column, std::as_bytes(piece));
      }
      file_.write_at(place_.chunk_offset(row, column), std::as_bytes(std::span(chunk)));
    };
    write_chunk(band.rows.begin, band.columns.begin + left, [&] {
      for (std::size_t row = 0; row < height; ++row) {
        std::copy_n(&entries[row * band.columns.size() + left], width, &chunk[row * stride]);
      }
    });
    if (!mirror) continue;
    write_chunk(band.columns.begin + left, band.rows.begin, [&] {
      transpose(&entries[left], band.columns.size(), height, width, chunk.data(), stride);
    });
  }
  return checksum;
}

}  // namespace nerode
