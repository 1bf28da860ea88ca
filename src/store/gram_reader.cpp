#include "store/gram_reader.hpp"

#include <algorithm>
#include <array>

#include "store/resumable_file.hpp"

namespace nerode {

GramReader::GramReader(const std::string& path) : file_(open_output(path)) {
  file_.expect_kind("gram");
  shape_ = file_.shape("gram");
  if (shape_.size() != 2 || rows() == 0 || columns() == 0) file_.damaged("gram");
  if (row_labels().size() != rows() || column_labels().size() != columns()) file_.damaged("labels");
}

bool GramReader::double_precision() const { return file_.get<std::string>("dtype") == "float64"; }

double GramReader::share_done() const {
  const auto done = file_.read<std::uint8_t>("done");
  return static_cast<double>(std::ranges::count(done, 1)) / static_cast<double>(done.size());
}

void GramReader::read_rows(std::size_t first_row, std::span<float> entries) const {
  read_rows(first_row, entries.size(), H5T_NATIVE_FLOAT, entries.data());
}

void GramReader::read_rows(std::size_t first_row, std::span<double> entries) const {
  read_rows(first_row, entries.size(), H5T_NATIVE_DOUBLE, entries.data());
}

void GramReader::read_rows(std::size_t first_row, std::size_t entries, hid_t type,
                           void* data) const {
  // Without a cache HDF5 reads just the rows asked for, not the whole of each chunk.
  const h5::Id access(H5Pcreate(H5P_DATASET_ACCESS));
  h5::check(H5Pset_chunk_cache(access, 0, 0, 0));
  const h5::Id matrix(H5Dopen2(file_.id(), "gram", access));
  const std::array<hsize_t, 2> corner{first_row, 0};
  const std::array<hsize_t, 2> extent{entries / columns(), columns()};
  const h5::Id stored(H5Dget_space(matrix));
  h5::check(
      H5Sselect_hyperslab(stored, H5S_SELECT_SET, corner.data(), nullptr, extent.data(), nullptr));
  const h5::Id wanted(H5Screate_simple(2, extent.data(), nullptr));
  h5::check(H5Dread(matrix, type, wanted, stored, H5P_DEFAULT, data));
}

}  // namespace nerode
