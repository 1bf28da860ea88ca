#include "store/raw_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace nerode {

RawFile::RawFile(std::string path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("open");
}

RawFile::~RawFile() { close(descriptor_); }

void RawFile::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0) fail("write");
    offset += written;
    bytes = bytes.subspan(written);
  }
}

// Only a hint: sync reports whatever goes wrong.
void RawFile::start_sync() const { sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void RawFile::sync() const {
  if (fdatasync(descriptor_) != 0) fail("write");
}

void RawFile::claim_space() const {
  // Not posix_fallocate, which writes to every block where the file system cannot reserve.
  const off_t size = lseek(descriptor_, 0, SEEK_END);
  if (fallocate(descriptor_, 0, 0, size) != 0 && errno != EOPNOTSUPP) fail("make room for");
}

bool RawFile::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) fail("lock");
    return false;
  }
  struct stat held {};
  struct stat named {};
  return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

void RawFile::fail(const char* action) const {
  const int code = errno;
  throw std::system_error(code, std::generic_category(),
                          fmt::format("cannot {} {}", action, path_));
}

}  // namespace nerode
