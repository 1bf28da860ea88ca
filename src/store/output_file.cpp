#include "store/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "nerode/core/error.hpp"

namespace nerode {
namespace {

std::string folder_of(const std::string& path) {
  const std::filesystem::path parent = std::filesystem::path(link_target(path)).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string temporary_of(const std::string& path) { return path + ".nerode.tmp"; }

}  // namespace

std::string link_target(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::filesystem::path target = path;
  std::error_code no_link;
  for (int links = 0; is_symlink(target, no_link); ++links) {
    if (links == kMostLinks) throw InputError(fmt::format("{}: the links form a loop", path));
    target = target.parent_path() / read_symlink(target);
  }
  return target;
}

void check_output_place(const std::string& path) {
  if (path.empty()) throw InputError("-o needs a file name");
  if (path == kStandardOutput)
    throw InputError("-o -: this output needs a name, and cannot go to standard output");
  const std::string target = link_target(path);
  for (const char* ending : {".partial", ".partial.sums", ".partial.lock"}) {
    if (target.ends_with(ending) && std::filesystem::exists(target)) {
      throw InputError(fmt::format("-o {}: this is a job's unfinished work", path));
    }
  }
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
    throw InputError(fmt::format("-o {}: not a plain file", path));
  }
  const std::string folder = folder_of(path);
  if (!std::filesystem::is_directory(folder)) {
    throw InputError(fmt::format("-o {}: there is no folder {}", path, folder));
  }
  if (access(folder.c_str(), W_OK) != 0) {
    throw InputError(fmt::format("-o {}: the folder {} is not writable", path, folder));
  }
}

void check_output(const std::string& path, bool overwrite) {
  if (path == kStandardOutput) return;
  check_output_place(path);
  if (!overwrite && std::filesystem::exists(path)) {
    throw InputError(fmt::format("{} exists; choose another name, or use ‹overwrite›", path));
  }
}

std::string free_name_beside(const std::string& path) {
  const std::string ending = std::filesystem::path(path).extension();
  for (std::size_t number = 1;; ++number) {
    std::string name =
        std::filesystem::path(path).replace_extension(std::to_string(number) + ending);
    if (!exists(std::filesystem::symlink_status(name))) return name;
  }
}

std::uint64_t free_space(const std::string& path) {
  return std::filesystem::space(folder_of(path)).available;
}

void check_room(const std::string& path, std::uint64_t bytes, std::uint64_t reclaimed) {
  const std::uint64_t free = free_space(path) + reclaimed;
  if (bytes <= free) return;
  throw std::runtime_error(fmt::format("{} needs {} of space, and its disk has {} free", path,
                                       size_text(bytes), size_text(free)));
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::array kUnits{"kB", "MB", "GB", "TB", "PB", "EB"};
  if (bytes < 1000) return fmt::format("{} B", bytes);
  double size = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  for (; size >= 1000; ++unit) size /= 1000;
  return fmt::format("{:.1f} {}", size, kUnits.at(unit));
}

void publish(const std::string& from, const std::string& to) {
  RawFile(from, O_WRONLY).sync();
  std::filesystem::rename(from, to);
  RawFile(folder_of(to), O_RDONLY).sync();
}

OutputFile::OutputFile(const std::string& path, bool overwrite)
    : path_(link_target(path)), overwrite_(overwrite) {
  check_output(path, overwrite);
  if (path == kStandardOutput) {
    file_.emplace();
    return;
  }
  temporary_ = temporary_of(path_);
  for (bool locked = false; !locked;) {
    locked = file_.emplace(temporary_, O_WRONLY | O_CREAT | O_NOFOLLOW).lock();
  }
  file_->resize(0);
  file_->take_permissions_of(path_);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  const bool taken = !overwrite_ && std::filesystem::exists(path_);
  const std::string name = taken ? free_name_beside(path_) : path_;
  publish(temporary_, name);
  temporary_.clear();
  if (taken)
    throw std::runtime_error(
        fmt::format("{} appeared during the run; the result is in {}", path_, name));
}

void write_output(const std::string& path, std::string_view text, bool overwrite) {
  OutputFile output(path, overwrite);
  output.file().write(std::as_bytes(std::span(text)));
  output.commit();
}

void remove_output(const std::string& path) {
  if (access(temporary_of(path).c_str(), F_OK) == 0) {
    const OutputFile leftover(path, true);  // Waits for a live writer, and unlinks when it ends.
  }
  std::filesystem::remove(path);
}

void write_output_like(const std::string& output, const std::string& path, std::string_view text) {
  OutputFile companion(path, true);
  companion.file().take_permissions_of(output);
  companion.file().write(std::as_bytes(std::span(text)));
  companion.commit();
}

}  // namespace nerode
