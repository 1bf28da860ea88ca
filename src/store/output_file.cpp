#include "store/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "nerode/core/error.hpp"
#include "store/raw_file.hpp"

namespace nerode {
namespace {

std::string folder_of(const std::string& path) {
  const std::filesystem::path parent = std::filesystem::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

}  // namespace

void check_output_place(const std::string& path) {
  if (path.empty()) throw InputError("-o needs a file name");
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
  check_output_place(path);
  if (!overwrite && std::filesystem::exists(path)) {
    throw InputError(fmt::format("{} exists; choose another name, or use --overwrite", path));
  }
}

void check_room(const std::string& path, std::uint64_t bytes) {
  const std::uint64_t free = std::filesystem::space(folder_of(path)).available;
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

OutputFile::OutputFile(std::string path, bool overwrite)
    : path_(std::move(path)), temporary_(fmt::format("{}.{}.tmp", path_, getpid())) {
  check_output(path_, overwrite);
}

OutputFile::~OutputFile() { unlink(temporary_.c_str()); }

void OutputFile::commit() const { publish(temporary_, path_); }

void write_output(const std::string& path, std::string_view text, bool overwrite) {
  const OutputFile file(path, overwrite);
  RawFile(file.temporary(), O_WRONLY | O_CREAT | O_TRUNC)
      .write_at(0, std::as_bytes(std::span(text)));
  file.commit();
}

}  // namespace nerode
