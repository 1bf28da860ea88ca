#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>

#include "disk/hdf5.hpp"
#include "disk/raw_file.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

/// The name of an output until it is finished.
std::string unfinished_path(const std::string& path);

/// Beside an unfinished output, and gone when it is started afresh or finished: a folder for parts
/// of its work, and the file that held those in format version 1.
std::filesystem::path parts_path(const std::string& path);
std::string checkpoint_path(const std::string& path);

/// Opens the output of that name, or else its unfinished file.
h5::File open_output(const std::string& path);

/// Who is doing the work.
struct Launch {
  std::uint64_t ranks = 1;
  std::uint64_t threads = 1;
};

/// An HDF5 output that survives a kill at any moment, for one process to hold.
///
/// The whole structure is made and its space claimed before the file takes its unfinished name.
/// After that only bytes of fixed datasets change. An item's data and checksum reach the disk
/// before its flag in /done does, and the file takes its own name when every flag is set.
class ResumableFile {
 public:
  enum class State { absent, unfinished, finished };
  /// What counts as absent.
  enum class Replaces { nothing, finished_file, any_file };

  /// Locks the output. Throws InputError, touching nothing, if another run holds it, or if it is
  /// not a file of this kind with these attributes, and may not be replaced.
  ResumableFile(std::string path, std::string kind, h5::Attributes identity, Replaces replaces);
  ~ResumableFile();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] const std::string& path() const { return path_; }

  /// For an absent file: throws, touching nothing, if the disk cannot take `bytes` even without
  /// what earlier runs left.
  void make_room(std::uint64_t bytes) const;
  /// After make_room: `lay_out` adds the datasets for `items` items.
  void create(std::size_t items, const std::function<void(h5::File&)>& lay_out);

  /// For an unfinished file, new or not. The calls below need it.
  void start(const Launch& launch);

  [[nodiscard]] const h5::File& file() const { return *file_; }
  /// Where a reserved dataset begins.
  [[nodiscard]] std::uint64_t offset_of(const std::string& name) const;
  [[nodiscard]] const RawFile& raw() const { return *raw_; }
  /// Of the launches before this one.
  [[nodiscard]] double earlier_seconds() const { return earlier_seconds_; }

  [[nodiscard]] bool done(std::size_t item) const { return done_.at(item) != 0; }
  [[nodiscard]] std::size_t items_left() const { return std::ranges::count(done_, 0); }
  /// `checksum` is of the item's data.
  void mark_done(std::size_t item, std::uint64_t checksum);
  void commit();
  /// `skipped` is left to the items' checksums alone.
  void finish(ByteRange skipped = {});

 private:
  void check_identity(const h5::File& found) const;
  void inspect();

  std::string path_;
  std::string kind_;
  h5::Attributes identity_;
  Replaces replaces_;
  std::optional<RawFile> lock_;
  State state_ = State::absent;

  std::optional<h5::File> file_;
  std::optional<RawFile> raw_;
  std::vector<std::uint8_t> done_;
  std::vector<std::uint64_t> checksums_;  ///< Empty in format version 1.
  std::size_t first_changed_ = 0, end_changed_ = 0;
  double earlier_seconds_ = 0;
  Clock::time_point opened_ = Clock::now();
};

}  // namespace nerode
