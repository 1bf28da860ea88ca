#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace nerode {

/// A file descriptor. Failures throw std::system_error with the file's name.
class RawFile {
 public:
  /// `flags` as for open(2).
  RawFile(std::string path, int flags);
  RawFile(const RawFile&) = delete;
  RawFile& operator=(const RawFile&) = delete;
  ~RawFile();

  /// Safe from many threads.
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// Starts what was written on its way to the disk, so that a later sync has little to wait for.
  void start_sync() const;
  void sync() const;
  /// Claims the disk's blocks for the whole file, where the file system can.
  void claim_space() const;
  /// False if another process holds the lock, or has just removed the file.
  [[nodiscard]] bool try_lock() const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::string path_;
  int descriptor_;
};

}  // namespace nerode
