#include "store/resumable_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "formats/text.hpp"
#include "store/output_file.hpp"

namespace nerode {
namespace {

std::string lock_path(const std::string& path) { return unfinished_path(path) + ".lock"; }
std::string draft_path(const std::string& path) { return unfinished_path(path) + ".tmp"; }

void remove_parts(const std::string& path) {
  std::filesystem::remove(checkpoint_path(path));
  std::filesystem::remove_all(parts_path(path));
}

}  // namespace

std::string unfinished_path(const std::string& path) { return link_target(path) + ".partial"; }

std::filesystem::path parts_path(const std::string& path) {
  return unfinished_path(path) + ".parts";
}
std::string checkpoint_path(const std::string& path) { return unfinished_path(path) + ".sums"; }

h5::File open_output(const std::string& path) {
  const bool unfinished =
      !std::filesystem::exists(path) && std::filesystem::exists(unfinished_path(path));
  return h5::File::open(unfinished ? unfinished_path(path) : path);
}

ResumableFile::ResumableFile(std::string path, std::string kind, h5::Attributes identity,
                             Replaces replaces)
    : path_(std::move(path)),
      kind_(std::move(kind)),
      identity_(std::move(identity)),
      replaces_(replaces) {
  check_output_place(path_);
  if (!lock_.emplace(lock_path(path_), O_RDWR | O_CREAT).try_lock()) {
    throw InputError(fmt::format("{} is being written by another run", path_));
  }
  try {
    inspect();
  } catch (...) {
    unlink(lock_path(path_).c_str());
    throw;
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): only memory for two names could run out.
ResumableFile::~ResumableFile() {
  unlink(draft_path(path_).c_str());
  unlink(lock_path(path_).c_str());
}

void ResumableFile::inspect() try {
  if (replaces_ == Replaces::nothing && std::filesystem::exists(path_)) {
    const h5::File found = h5::File::open(path_);
    check_identity(found);
    if (std::ranges::contains(found.read<std::uint8_t>("done"), 0)) {
      throw InputError(
          fmt::format("{} is unfinished, and resumes only as {}", path_, unfinished_path(path_)));
    }
    state_ = State::finished;
  } else if (std::filesystem::exists(unfinished_path(path_))) {
    check_identity(h5::File::open(unfinished_path(path_)));
    state_ = State::unfinished;
  }
} catch (const InputError& error) {
  if (replaces_ == Replaces::any_file) return;
  throw InputError(fmt::format("{}; choose another name, or use ‹overwrite›", error.what()));
}

void ResumableFile::check_identity(const h5::File& found) const {
  found.expect_kind(kind_);
  h5::Attributes stored = found.attributes();
  stored.push_back({"prior", "uniform"});  // For a file that names none.
  std::string differences;
  for (const h5::Attribute& wanted : identity_) {
    const auto same_name = std::ranges::find(stored, wanted.name, &h5::Attribute::name);
    if (same_name != stored.end() &&
        h5::to_text(same_name->value) == valid_utf8(h5::to_text(wanted.value)))
      continue;
    differences +=
        fmt::format("{}{} is {} there and {} here", differences.empty() ? "" : ", ", wanted.name,
                    same_name == stored.end() ? "unset" : h5::to_text(same_name->value),
                    h5::to_text(wanted.value));
  }
  if (differences.empty()) return;
  throw InputError(
      fmt::format("{} is from another input or other parameters: {}", found.path(), differences));
}

void ResumableFile::make_room(std::uint64_t bytes) const {
  std::filesystem::remove(draft_path(path_));
  std::error_code none;
  const std::uint64_t earlier = std::filesystem::file_size(unfinished_path(path_), none);
  check_room(path_, bytes, none ? 0 : earlier);
  // Earlier work stays until the new file is ready, if there is room for both.
  if (free_space(path_) < bytes) std::filesystem::remove(unfinished_path(path_));
}

void ResumableFile::create(std::size_t items, const std::function<void(h5::File&)>& lay_out) {
  const RawFile bytes(draft_path(path_), O_WRONLY | O_CREAT);
  bytes.take_permissions_of(unfinished_path(path_));
  bytes.take_permissions_of(path_);
  h5::File draft = h5::File::create(draft_path(path_), kind_);
  for (const h5::Attribute& attribute : identity_) draft.set(attribute.name, attribute.value);
  draft.reserve("checksums", H5T_NATIVE_UINT64, items);
  lay_out(draft);
  draft.reserve_checksum();
  for (const char* count : {"ranks", "threads", "launches"}) draft.set(count, std::uint64_t{0});
  draft.set("seconds", 0.0);
  draft.reserve("done", H5T_NATIVE_UINT8, items);
  draft.close();
  bytes.claim_space();
  remove_parts(path_);
  publish(draft_path(path_), unfinished_path(path_));
  state_ = State::unfinished;
}

void ResumableFile::start(const Launch& launch) {
  remove_seal(unfinished_path(path_));  // A kill may have come just before it got its name.
  raw_.emplace(unfinished_path(path_), O_RDWR);
  file_ = h5::File::open(unfinished_path(path_), true);
  done_ = file_->read<std::uint8_t>("done");
  if (file_->format_version() > 1) {
    checksums_ = file_->read<std::uint64_t>("checksums");
    if (checksums_.size() != done_.size()) file_->damaged("checksums");
    file_->set("checksum", std::uint64_t{0});
  }
  first_changed_ = done_.size();
  earlier_seconds_ = file_->get<double>("seconds");
  file_->set("ranks", launch.ranks);
  file_->set("threads", launch.threads);
  file_->set("launches", file_->get<std::uint64_t>("launches") + 1);
  file_->flush();
}

std::uint64_t ResumableFile::offset_of(const std::string& name) const {
  const haddr_t offset = H5Dget_offset(file_->dataset(name));
  if (offset == HADDR_UNDEF) file_->damaged(name);
  return offset;
}

void ResumableFile::mark_done(std::size_t item, std::uint64_t checksum) {
  done_.at(item) = 1;
  if (!checksums_.empty()) checksums_[item] = checksum;
  first_changed_ = std::min(first_changed_, item);
  end_changed_ = std::max(end_changed_, item + 1);
}

void ResumableFile::commit() {
  if (first_changed_ < end_changed_) {
    if (!checksums_.empty()) {
      raw_->write_at(
          offset_of("checksums") + first_changed_ * sizeof(std::uint64_t),
          std::as_bytes(std::span(&checksums_[first_changed_], end_changed_ - first_changed_)));
    }
    raw_->sync();
    raw_->write_at(offset_of("done") + first_changed_,
                   std::as_bytes(std::span(&done_[first_changed_], end_changed_ - first_changed_)));
    first_changed_ = done_.size();
    end_changed_ = 0;
  }
  file_->set("seconds", earlier_seconds_ + seconds_since(opened_));
  file_->flush();
  raw_->sync();
}

void ResumableFile::finish(ByteRange skipped) {
  if (items_left() > 0) throw std::logic_error("finishing an unfinished file");
  file_->close_and_seal(skipped);
  if (replaces_ == Replaces::nothing && std::filesystem::exists(path_)) {
    throw std::runtime_error(fmt::format("{} appeared during the run; the result is in {}", path_,
                                         unfinished_path(path_)));
  }
  remove_parts(path_);
  publish(unfinished_path(path_), link_target(path_));
  state_ = State::finished;
}

}  // namespace nerode
