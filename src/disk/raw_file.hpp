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
  /// Standard output.
  RawFile();
  RawFile(const RawFile&) = delete;
  RawFile& operator=(const RawFile&) = delete;
  ~RawFile();

  /// Safe from many threads.
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// At the file's own position, so a pipe will do.
  void write(std::span<const std::byte> bytes) const;
  /// Throws if the file ends first.
  void read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  [[nodiscard]] std::uint64_t size() const;
  void resize(std::uint64_t size) const;
  /// Takes the group and permissions of another file, if that exists.
  void take_permissions_of(const std::string& other) const;
  /// Starts what was written on its way to the disk, so that a later sync has little to wait for.
  void start_sync() const;
  void sync() const;
  /// Claims the disk's blocks for the whole file, where the file system can.
  void claim_space() const;
  /// False if another process, on any node, holds the lock or has just removed the file.
  [[nodiscard]] bool try_lock() const;
  /// Waits for the lock, where the file system has locks. False if its holder removed the file.
  [[nodiscard]] bool lock() const;

 private:
  [[nodiscard]] bool has_its_name() const;
  [[noreturn]] void fail(const char* action) const;

  std::string path_;
  int descriptor_;
};

}  // namespace nerode
