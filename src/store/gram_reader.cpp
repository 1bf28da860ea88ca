#include "store/gram_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "disk/stored_strings.hpp"
#include "store/gram_file.hpp"
#include "store/resumable_file.hpp"

namespace nerode {

GramReader::GramReader(const std::string& path) : file_(open_output(path)) {
  file_.expect_kind("gram");
  shape_ = file_.shape("gram");
  if (shape_.size() != 2 || rows() == 0 || columns() == 0) file_.damaged("gram");
  if (row_labels().size() != rows() || column_labels().size() != columns()) file_.damaged("labels");
  const std::size_t classes = labelling().size();
  const auto is_label = [&](Label label) {
    return label == Label::unknown || number_of(label) < classes;
  };
  if (!std::ranges::all_of(row_labels(), is_label) ||
      !std::ranges::all_of(column_labels(), is_label))
    file_.damaged("labels");
}

Labelling GramReader::labelling() const { return read_stored_labelling(file_); }

bool GramReader::double_precision() const { return file_.get<std::string>("dtype") == "float64"; }

double GramReader::share_done() const {
  const auto done = file_.read<std::uint8_t>("done");
  return static_cast<double>(std::ranges::count(done, 1)) / static_cast<double>(done.size());
}

template <typename Real>
void GramReader::for_each_panel(
    const Context& context,
    const std::function<void(std::size_t, std::span<const Real>)>& take) const {
  const std::size_t height =
      std::max<std::size_t>(1, (std::size_t{1} << 25) / sizeof(Real) / columns());
  std::vector<Real> panel;
  std::uint64_t checksum = 0;
  for (std::size_t first = 0; first < rows(); first += height) {
    context.throw_if_stop_requested();
    panel.resize(std::min(height, rows() - first) * columns());
    read_rows(first, panel);
    for (std::size_t row = 0; row < panel.size() / columns(); ++row) {
      for (std::size_t column = 0; column < columns(); column += Tiling::kGrain) {
        const std::span piece(&panel[row * columns() + column],
                              std::min(Tiling::kGrain, columns() - column));
        checksum += piece_checksum(first + row, column, std::as_bytes(piece));
      }
    }
    take(first, panel);
  }
  if (file_.format_version() == 1) return;
  for (const std::uint64_t of_tile : file_.read<std::uint64_t>("checksums")) checksum -= of_tile;
  if (checksum != 0)
    throw InputError(file_.path() + " is damaged: its checksum does not fit its entries");
}

template void GramReader::for_each_panel(
    const Context&, const std::function<void(std::size_t, std::span<const float>)>&) const;
template void GramReader::for_each_panel(
    const Context&, const std::function<void(std::size_t, std::span<const double>)>&) const;

void GramReader::verify(const Context& context) const {
  if (file_.format_version() == 1 || share_done() < 1) return;
  const auto skip = [](std::size_t, auto) {};
  double_precision() ? for_each_panel<double>(context, skip) : for_each_panel<float>(context, skip);
}

Sample GramReader::sample() const {
  if (!file_.has("strings")) {
    throw InputError(fmt::format(
        "{} does not hold its strings, since it was made with ‹against› or by Nerode 0.1. "
        "‹against› also takes the file of strings; ‹extend› needs a new matrix",
        file_.path()));
  }
  return {read_stored_alphabet(file_),
          read_stored_strings(file_, "strings"),
          row_labels(),
          {.files = {file_.path()}, .splitting = read_stored_splitting(file_)},
          labelling()};
}

KernelSpec GramReader::kernel() const {
  KernelSpec spec = read_stored_kernel(file_);
  spec.alpha = file_.get<double>("alpha");
  // As it was asked for, if that was by its error.
  KernelSpec by_error = spec;
  by_error.dfas.reset();
  by_error.epsilon = file_.get<double>("epsilon");
  if (by_error.epsilon != spec.error_bound() && spec.dfas == by_error.dfas_per_size())
    spec = by_error;
  spec.log = file_.get<std::uint64_t>("log") != 0;
  return spec;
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
