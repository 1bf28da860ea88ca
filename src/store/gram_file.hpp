#pragma once

#include <vector>

#include "kernel/gram_problem.hpp"
#include "kernel/tiling.hpp"
#include "store/resumable_file.hpp"

namespace nerode {

/// Where a matrix lies in its file: in chunks of one grain, row by row, with nothing between them.
/// Any rank can therefore write its tiles without HDF5.
struct MatrixPlace {
  /// For a new file. A short side's chunks are padded to whole pages, since an NFS client writes
  /// back a whole page, and would undo another node's part of it.
  static MatrixPlace plan(std::size_t rows, std::size_t columns, Precision precision);

  std::size_t rows = 0;
  std::size_t columns = 0;
  Precision precision = Precision::float32;
  std::size_t chunk_rows = 0;
  std::size_t chunk_columns = 0;
  std::uint64_t offset = 0;

  [[nodiscard]] std::size_t entry_bytes() const { return precision == Precision::float32 ? 4 : 8; }
  [[nodiscard]] bool in_whole_pages() const;
  [[nodiscard]] double read_entry(const RawFile& file, std::size_t row, std::size_t column) const;
  [[nodiscard]] std::uint64_t chunk_bytes() const;
  /// Of the chunk that holds an entry.
  [[nodiscard]] std::uint64_t chunk_offset(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::uint64_t bytes() const {
    return chunk_offset(rows - 1, columns - 1) + chunk_bytes() - offset;
  }
};

/// Everything that decides a matrix, as its file records it. `against` is null if it is square.
h5::Attributes gram_identity(const GramProblem& problem, const Sample& input, const Sample* against,
                             std::uint64_t seed, Precision precision);

void lay_out_gram(h5::File& file, const MatrixPlace& place, const Tiling& tiling,
                  const Sample& input, const Sample* against);
Tiling stored_tiling(const h5::File& file);
/// `place` with the offset and chunks that the file has.
MatrixPlace locate_matrix(const h5::File& file, MatrixPlace place);

/// Of the entries of one row from `column`, where a grain starts, to the grain's end or the row's.
/// A matrix's checksum is the sum of these, so it can be made in any order.
std::uint64_t piece_checksum(std::size_t row, std::size_t column,
                             std::span<const std::byte> entries);

}  // namespace nerode
