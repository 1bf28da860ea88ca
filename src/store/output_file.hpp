#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nerode {

/// Throws InputError unless a file can be made at `path`: its folder exists and is writable, and
/// whatever is there already is a plain file.
void check_output_place(const std::string& path);

/// As check_output_place, and nothing is there unless `overwrite`.
void check_output(const std::string& path, bool overwrite);

/// Throws std::runtime_error, with both sizes, if the disk under `path` has less room.
void check_room(const std::string& path, std::uint64_t bytes);

/// "4.0 TB".
std::string size_text(std::uint64_t bytes);

/// Renames a file once its contents are on the disk, and then makes the new name durable.
void publish(const std::string& from, const std::string& to);

/// A file that is written under a temporary name, and takes its own only when whole.
class OutputFile {
 public:
  OutputFile(std::string path, bool overwrite);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes the temporary file, if it was not committed.
  ~OutputFile();

  /// Where to write.
  [[nodiscard]] const std::string& temporary() const { return temporary_; }
  void commit() const;

 private:
  std::string path_;
  std::string temporary_;
};

void write_output(const std::string& path, std::string_view text, bool overwrite);

}  // namespace nerode
