#include "disk/raw_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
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

RawFile::RawFile() : path_("to standard output"), descriptor_(dup(STDOUT_FILENO)) {}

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

void RawFile::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) fail("write");
    bytes = bytes.subspan(written);
  }
}

void RawFile::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    errno = ENODATA;
    const ssize_t count =
        pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count <= 0) fail("read");
    offset += count;
    bytes = bytes.subspan(count);
  }
}

std::uint64_t RawFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

void RawFile::resize(std::uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void RawFile::take_permissions_of(const std::string& other) const {
  struct stat status{};
  if (stat(other.c_str(), &status) != 0) return;
  // Another group must not gain what was meant for that one. We still have the file to write.
  const bool same_group = fchown(descriptor_, -1, status.st_gid) == 0;
  fchmod(descriptor_, (status.st_mode & (same_group ? 0777 : 0707)) | S_IRUSR | S_IWUSR);
}

// Only a hint: sync reports whatever goes wrong.
void RawFile::start_sync() const { sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void RawFile::sync() const {
  // Some file systems cannot sync a folder, and say so by EINVAL.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void RawFile::claim_space() const {
  // Not posix_fallocate, which writes to every block where the file system cannot reserve.
  if (fallocate(descriptor_, 0, 0, static_cast<off_t>(size())) != 0 && errno != EOPNOTSUPP)
    fail("make room for");
}

// Not flock, which on GPFS succeeds but holds on one node only.
bool RawFile::try_lock() const {
  struct flock whole{};
  whole.l_type = F_WRLCK;
  if (fcntl(descriptor_, F_OFD_SETLK, &whole) == 0) return has_its_name();
  if (errno != EAGAIN && errno != EACCES) fail("lock");
  return false;
}

bool RawFile::lock() const {
  struct flock whole{};
  whole.l_type = F_WRLCK;
  return fcntl(descriptor_, F_OFD_SETLKW, &whole) != 0 || has_its_name();
}

bool RawFile::has_its_name() const {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

void RawFile::fail(const char* action) const {
  const int code = errno;
  throw std::system_error(code, std::generic_category(),
                          fmt::format("cannot {} {}", action, path_));
}

}  // namespace nerode
