#include "store/gram_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "core/rounding.hpp"
#include "disk/stored_strings.hpp"
#include "nerode/core/random.hpp"
#include "simd/target.hpp"

namespace nerode {
namespace {

std::string states_text(const std::optional<StateRange>& states) {
  if (!states) return "universal";
  if (states->first == states->last) return fmt::format("{}", states->first);
  return fmt::format("{}..{}", states->first, states->last);
}

std::string hash_text_of(const Sample& sample) {
  return fmt::format("{:016x}", sample.fingerprint());
}

void write_labels(h5::File& file, const std::string& name, const Sample& sample) {
  if (sample.labelling().size() > 2) return file.write(name, sample.labels());
  std::vector<std::int8_t> bytes(sample.size());
  std::ranges::transform(sample.labels(), bytes.begin(),
                         [](Label label) { return static_cast<std::int8_t>(label); });
  file.write(name, bytes);
}

void reserve_matrix(h5::File& file, const MatrixPlace& place) {
  const std::array<hsize_t, 2> shape{place.rows, place.columns};
  const std::array<hsize_t, 2> chunk{place.chunk_rows, place.chunk_columns};
  const h5::Id creation(H5Pcreate(H5P_DATASET_CREATE));
  h5::check(H5Pset_chunk(creation, 2, chunk.data()));
  h5::check(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY));
  h5::check(H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER));
  // In the 1.10 format, fixed unfiltered chunks that are allocated early get the "implicit" index:
  // they lie one after another. Only this dataset uses that format, because its superblock would
  // mark the file as open for writing, and a kill would leave the mark.
  h5::check(H5Fset_libver_bounds(file.id(), H5F_LIBVER_V110, H5F_LIBVER_V110));
  const std::array<hsize_t, 2> padded{std::max(shape[0], chunk[0]), std::max(shape[1], chunk[1])};
  const h5::Id space(H5Screate_simple(2, shape.data(), padded.data()));
  const hid_t type = place.precision == Precision::float32 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
  const h5::Id matrix(
      H5Dcreate2(file.id(), "gram", type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
}

}  // namespace

MatrixPlace MatrixPlace::plan(std::size_t rows, std::size_t columns, Precision precision) {
  for (std::size_t step = 1;; step *= 2) {
    const MatrixPlace place{rows, columns, precision,
                            std::min(round_up(rows, step), Tiling::kGrain),
                            std::min(round_up(columns, step), Tiling::kGrain)};
    if (place.in_whole_pages()) return place;
  }
}

bool MatrixPlace::in_whole_pages() const { return (offset | chunk_bytes()) % getpagesize() == 0; }

double MatrixPlace::read_entry(const RawFile& file, std::size_t row, std::size_t column) const {
  const auto read = [&](auto entry) {
    const std::size_t place = row % chunk_rows * chunk_columns + column % chunk_columns;
    file.read_at(chunk_offset(row, column) + place * sizeof entry,
                 std::as_writable_bytes(std::span(&entry, 1)));
    return static_cast<double>(entry);
  };
  return precision == Precision::float32 ? read(0.0F) : read(0.0);
}

std::uint64_t MatrixPlace::chunk_bytes() const {
  return chunk_rows * chunk_columns * entry_bytes();
}

std::uint64_t MatrixPlace::chunk_offset(std::size_t row, std::size_t column) const {
  const std::size_t across = divide_up(columns, chunk_columns);
  return offset + (row / chunk_rows * across + column / chunk_columns) * chunk_bytes();
}

h5::Attributes gram_identity(const GramProblem& problem, const Sample& input, const Sample* against,
                             std::uint64_t seed, Precision precision) {
  const KernelSpec& spec = problem.spec();
  return {{"input_hash", hash_text_of(input)},
          {"against_hash", against != nullptr ? hash_text_of(*against) : "none"},
          {"states", states_text(spec.states)},
          {"prior", std::string(name_of(spec.prior))},
          {"estimator", std::string(name_of(spec.estimator))},
          {"dfas", spec.dfas_per_size()},
          {"epsilon",
           spec.dfas || spec.estimator == Estimator::exact ? spec.error_bound() : spec.epsilon},
          {"alpha", spec.alpha},
          {"error_bound", spec.error_bound()},
          {"alphabet_size", *spec.alphabet_size},
          {"log", std::uint64_t{spec.log ? 1U : 0U}},
          {"dtype", precision == Precision::float32 ? "float32" : "float64"},
          {"seed", seed}};
}

void lay_out_gram(h5::File& file, const MatrixPlace& place, const Tiling& tiling,
                  const Sample& input, const Sample* against) {
  file.set("tile_side", tiling.side);
  file.set("tile_parts", tiling.parts);
  file.set("vector_target", simd::current_target());
  write_labels(file, "labels", input);
  if (against != nullptr) write_labels(file, "column_labels", *against);
  const Sample& columns = against != nullptr ? *against : input;
  file.write_texts("alphabet", input.alphabet().united_with(columns.alphabet()).texts());
  // The rows' classes begin with the columns'.
  write_labelling(file, (input.labelling() != Labelling() ? input : columns).labelling());
  write_splitting(file, columns.origin().splitting);
  if (against == nullptr) write_strings(file, "strings", input.strings());
  reserve_matrix(file, place);
}

Tiling stored_tiling(const h5::File& file) {
  const Tiling tiling{file.get<std::uint64_t>("tile_side"), file.get<std::uint64_t>("tile_parts")};
  if (tiling.side == 0 || tiling.side % Tiling::kGrain != 0) file.damaged("tile_side");
  if (tiling.parts == 0) file.damaged("tile_parts");
  return tiling;
}

MatrixPlace locate_matrix(const h5::File& file, MatrixPlace place) {
  const h5::Id matrix = file.dataset("gram");
  std::array<hsize_t, 2> chunk{};
  if (H5Pget_chunk(h5::Id(H5Dget_create_plist(matrix)), 2, chunk.data()) != 2 ||
      chunk[0] < std::min(place.rows, Tiling::kGrain) ||
      chunk[1] < std::min(place.columns, Tiling::kGrain) ||
      std::ranges::max(chunk) > Tiling::kGrain) {
    file.damaged("gram");
  }
  place.chunk_rows = chunk[0];
  place.chunk_columns = chunk[1];
  const auto address_of = [&](std::size_t row, std::size_t column) {
    const std::array<hsize_t, 2> corner{row - row % place.chunk_rows,
                                        column - column % place.chunk_columns};
    haddr_t address = HADDR_UNDEF;
    hsize_t bytes = 0;
    h5::check(H5Dget_chunk_info_by_coord(matrix, corner.data(), nullptr, &address, &bytes));
    if (bytes != place.chunk_bytes()) file.damaged("gram");
    return address;
  };
  place.offset = address_of(0, 0);
  // A tool such as h5repack may have moved the chunks of an unfinished file.
  for (const std::size_t row : {std::size_t{0}, place.rows - 1}) {
    const std::size_t column = place.columns - 1;
    if (address_of(row, column) != place.chunk_offset(row, column)) file.damaged("gram");
  }
  return place;
}

std::uint64_t piece_checksum(std::size_t row, std::size_t column,
                             std::span<const std::byte> entries) {
  return checksum_of(entries, std::uint64_t{row} << 24 | column / Tiling::kGrain);
}

}  // namespace nerode
