#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "disk/raw_file.hpp"

namespace nerode {

/// As an output's name: standard output.
inline constexpr std::string_view kStandardOutput = "-";

/// The file that a name stands for once symbolic links are followed. It need not exist.
std::string link_target(const std::string& path);

/// Throws InputError unless a file can be made at `path`: its folder exists and is writable, and
/// whatever is there already is a plain file and no job's unfinished work.
void check_output_place(const std::string& path);

/// As check_output_place, and nothing is there unless `overwrite`. Standard output passes.
void check_output(const std::string& path, bool overwrite);

/// "model.1.dot" for "model.dot", or the next number that is free.
std::string free_name_beside(const std::string& path);

/// Throws std::runtime_error, with both sizes, if the disk under `path` has less room, even once
/// `reclaimed` bytes are freed.
void check_room(const std::string& path, std::uint64_t bytes, std::uint64_t reclaimed = 0);
std::uint64_t free_space(const std::string& path);

/// "4.0 TB".
std::string size_text(std::uint64_t bytes);

/// Renames a file once its contents are on the disk, and then makes the new name durable.
void publish(const std::string& from, const std::string& to);

/// A file that is written under a temporary name, and takes its own only when whole. It keeps the
/// permissions of the file that it replaces. The next one of that name clears what a kill leaves.
class OutputFile {
 public:
  OutputFile(const std::string& path, bool overwrite);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes the temporary file, if it was not committed.
  ~OutputFile();

  /// Where to write, as a file or by name. Standard output has no name.
  [[nodiscard]] const RawFile& file() const { return *file_; }
  [[nodiscard]] const std::string& temporary() const { return temporary_; }
  /// If a file has appeared that may not be replaced, takes a free name and throws to say which.
  void commit();

 private:
  std::string path_;
  bool overwrite_;
  std::string temporary_;
  std::optional<RawFile> file_;
};

void write_output(const std::string& path, std::string_view text, bool overwrite);

/// For a file that belongs to `output`: it is as private as that, and replaces any earlier one.
void write_output_like(const std::string& output, const std::string& path, std::string_view text);

/// With the temporary file that a killed writer left.
void remove_output(const std::string& path);

}  // namespace nerode
