#include "store/sweep_file.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>

#include "nerode/core/random.hpp"

namespace nerode {
namespace {

/// A row as stored: with its place in the grid, so that the table stands alone in h5py.
struct StoredRow {
  RunKey key;
  Row row;
};

template <typename Number>
void add_field(hid_t compound, const char* name, std::size_t offset) {
  h5::check(H5Tinsert(compound, name, offset, h5::type_of<Number>()));
}

/// A row of an earlier format is the start of today's.
std::size_t row_bytes(std::uint64_t format_version) {
  return format_version == 1 ? offsetof(StoredRow, row.classes) : sizeof(StoredRow);
}

h5::Id row_type(std::uint64_t format_version) {
  h5::Id type(H5Tcreate(H5T_COMPOUND, row_bytes(format_version)));
  add_field<std::uint32_t>(type, "problem", offsetof(StoredRow, key.problem));
  add_field<std::uint32_t>(type, "sample", offsetof(StoredRow, key.sample));
  add_field<std::uint32_t>(type, "trial", offsetof(StoredRow, key.trial));
  add_field<std::uint32_t>(type, "method", offsetof(StoredRow, key.method));
  add_field<std::uint64_t>(type, "run", offsetof(StoredRow, row.run));
  add_field<float>(type, "pos", offsetof(StoredRow, row.pos));
  add_field<float>(type, "neg", offsetof(StoredRow, row.neg));
  add_field<float>(type, "tot", offsetof(StoredRow, row.tot));
  add_field<float>(type, "baseline", offsetof(StoredRow, row.baseline));
  add_field<float>(type, "seconds", offsetof(StoredRow, row.seconds));
  add_field<std::uint32_t>(type, "states", offsetof(StoredRow, row.states));
  add_field<std::uint32_t>(type, "epochs", offsetof(StoredRow, row.epochs));
  add_field<std::int8_t>(type, "converged", offsetof(StoredRow, row.converged));
  add_field<std::int8_t>(type, "success", offsetof(StoredRow, row.success));
  add_field<RunStatus>(type, "status", offsetof(StoredRow, row.status));
  const h5::Id reason(H5Tcopy(H5T_C_S1));
  h5::check(H5Tset_size(reason, sizeof(Row::reason)));
  h5::check(H5Tset_cset(reason, H5T_CSET_UTF8));
  h5::check(H5Tinsert(type, "reason", offsetof(StoredRow, row.reason), reason));
  if (format_version == 1) return type;
  add_field<std::uint32_t>(type, "classes", offsetof(StoredRow, row.classes));
  add_field<float>(type, "balanced", offsetof(StoredRow, row.balanced));
  return type;
}

h5::Id unit_type() {
  h5::Id type(H5Tcreate(H5T_COMPOUND, sizeof(UnitTime)));
  add_field<std::uint32_t>(type, "worker", offsetof(UnitTime, worker));
  add_field<double>(type, "start", offsetof(UnitTime, start));
  add_field<double>(type, "end", offsetof(UnitTime, end));
  return type;
}

h5::Attributes sweep_identity(const Grid& grid) {
  h5::Attributes identity;
  for (const Fact& setting : grid.settings()) identity.push_back({setting.key, setting.value});
  return identity;
}

void lay_out_sweep(h5::File& file, const Grid& grid) {
  std::vector<std::string> setting_names;
  for (const Fact& setting : grid.settings()) setting_names.push_back(setting.key);
  file.write_texts("settings", setting_names);
  file.write_texts("problems", grid.shape().problems);
  file.write_texts("methods", grid.shape().methods);
  file.write("samples", grid.shape().samples);
  file.write("trials", std::vector{grid.shape().trials});
  file.reserve("units", unit_type(), grid.units());
  file.reserve("runs", row_type(h5::kFormatVersion), grid.shape().runs());
}

std::uint64_t row_checksum(const StoredRow& stored) {
  static_assert(sizeof(StoredRow) == offsetof(StoredRow, row.reason) + sizeof(Row::reason) +
                                         sizeof(Row::classes) + sizeof(Row::balanced),
                "no padding");
  return checksum_of(std::as_bytes(std::span(&stored, 1)));
}

/// Returns the path.
std::string unless_unsound(const std::string& path, bool overwrite) {
  const std::string found = std::filesystem::exists(path) ? path : unfinished_path(path);
  if (overwrite || !h5::is_hdf5(found)) return path;
  // Whatever else is wrong with the file, the comparison with this run says.
  std::string warning;
  try {
    if (h5::File::open(found).format_version() == 1) warning = read_sweep(found).unsound_warning();
  } catch (const InputError&) {
    return path;
  }
  if (!warning.empty()) throw InputError(warning + ", with ‹overwrite›");
  return path;
}

}  // namespace

SweepWriter::SweepWriter(const std::string& path, const Grid& grid, bool overwrite,
                         const Launch& launch)
    : grid_(grid),
      file_(unless_unsound(path, overwrite), "sweep", sweep_identity(grid),
            overwrite ? ResumableFile::Replaces::any_file : ResumableFile::Replaces::nothing) {
  if (file_.state() == ResumableFile::State::finished) return;
  if (file_.state() == ResumableFile::State::absent) {
    file_.make_room(bytes_for(grid));
    file_.create(grid.shape().runs(), [&](h5::File& file) { lay_out_sweep(file, grid); });
  }
  file_.start(launch);
  if (file_.file().elements("runs") != grid.shape().runs() ||
      H5Tequal(h5::Id(H5Dget_type(file_.file().dataset("runs"))),
               row_type(file_.file().format_version())) <= 0) {
    file_.file().damaged("runs");
  }
  row_bytes_ = row_bytes(file_.file().format_version());
  runs_offset_ = file_.offset_of("runs");
  units_offset_ = file_.offset_of("units");
  stored_units_ = file_.file().elements("units");
}

std::uint64_t SweepWriter::bytes_for(const Grid& grid) {
  return grid.shape().runs() * (sizeof(StoredRow) + 1 + sizeof(std::uint64_t)) +
         grid.units() * sizeof(UnitTime);
}

void SweepWriter::write(std::size_t unit, const UnitTime& time, std::span<const Row> rows) {
  std::vector<StoredRow> stored;
  stored.reserve(rows.size());
  // A row that is done must never be rewritten, lest a kill tear it.
  for (const Row& row : rows) {
    if (row.status != RunStatus::pending && !file_.done(row.run))
      stored.push_back({grid_.shape().key(row.run), row});
  }
  std::ranges::sort(stored, {}, [](const StoredRow& each) { return each.row.run; });
  Bytes adjacent;
  for (std::size_t index = 0; index < stored.size(); ++index) {
    const auto bytes = std::as_bytes(std::span(&stored[index], 1)).first(row_bytes_);
    adjacent.append_range(bytes);
    const std::uint64_t next = stored[index].row.run + 1;
    if (index + 1 < stored.size() && stored[index + 1].row.run == next) continue;
    file_.raw().write_at(runs_offset_ + next * row_bytes_ - adjacent.size(), adjacent);
    adjacent.clear();
  }
  for (const StoredRow& each : stored) file_.mark_done(each.row.run, row_checksum(each));

  if (unit >= stored_units_) return;  // Another release may have batched the runs otherwise.
  UnitTime overall{};
  overall.worker = time.worker;
  overall.start = file_.earlier_seconds() + time.start;
  overall.end = file_.earlier_seconds() + time.end;
  file_.raw().write_at(units_offset_ + unit * sizeof overall,
                       std::as_bytes(std::span(&overall, 1)));
}

std::vector<RunStatus> read_statuses(const std::string& path) {
  const h5::File file = h5::File::open(path);
  const h5::Id status_only(H5Tcreate(H5T_COMPOUND, sizeof(RunStatus)));
  add_field<RunStatus>(status_only, "status", 0);
  return file.read<RunStatus>("runs", status_only);
}

SweepResults read_sweep(const std::string& path) {
  const h5::File file = open_output(path);
  file.expect_kind("sweep");
  const auto trials = file.read<std::uint32_t>("trials");
  SweepResults results{file.path(),
                       {file.read_texts("problems"), file.read<std::uint32_t>("samples"),
                        trials.empty() ? 0 : trials.front(), file.read_texts("methods")}};
  results.format_version = file.format_version();
  for (const std::string& name : file.read_texts("settings")) {
    results.settings.push_back({name, file.get<std::string>(name)});
  }
  // Flags first: a run may be writing, and a row is whole only if its flag was set before.
  const auto done = file.read<std::uint8_t>("done");
  const h5::Id fields = row_type(results.format_version);
  h5::check(H5Tset_size(fields, sizeof(StoredRow)));
  const auto stored = file.read<StoredRow>("runs", fields);
  const auto checksums = file.format_version() > 1 ? file.read<std::uint64_t>("checksums")
                                                   : std::vector<std::uint64_t>();
  if (results.shape.samples.size() != results.shape.problems.size() ||
      stored.size() != results.shape.runs() || done.size() != stored.size()) {
    file.damaged("runs");
  }
  results.rows.resize(stored.size());
  for (std::size_t run = 0; run < stored.size(); ++run) {
    Row& row = results.rows[run];
    if (done[run] != 0) {
      if (run < checksums.size() && checksums[run] != row_checksum(stored[run]))
        file.damaged("runs");
      row = stored[run].row;
    }
    if (results.format_version == 1) std::tie(row.classes, row.balanced) = std::pair(2, kNoRate);
    row.run = run;
    row.reason.back() = 0;
    if (row.reason[0] != 0) row.set_reason(row.reason.data());  // Version 1 did not keep to UTF-8.
  }
  results.units = file.read<UnitTime>("units", unit_type());
  std::erase_if(results.units, [](const UnitTime& time) { return time.end == 0; });
  return results;
}

}  // namespace nerode
