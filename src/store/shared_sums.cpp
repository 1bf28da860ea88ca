#include "store/shared_sums.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <ranges>

#include "core/parse_number.hpp"
#include "disk/hdf5.hpp"
#include "nerode/core/random.hpp"
#include "store/output_file.hpp"

// A share's file is named after its first part and the number of its parts, so a listing shows
// whether a tile is whole. It holds the checksums of the parts and of the sums, and then both.

namespace nerode {
namespace {

namespace fs = std::filesystem;
using Numbers = std::vector<std::uint64_t>;
using Checksums = std::array<std::uint64_t, 2>;

fs::path share_path(const fs::path& folder, std::uint64_t first_part, std::size_t parts) {
  return folder / fmt::format("{}.{}", first_part, parts);
}

/// For each share's first part, the number of its parts.
std::map<std::uint64_t, std::size_t> shares_in(const fs::path& folder) {
  std::map<std::uint64_t, std::size_t> shares;
  if (!fs::exists(folder)) return shares;
  for (const fs::path& name : fs::directory_iterator(folder)) {
    const auto first = parse_count(name.stem().string());
    const auto parts = parse_count(name.extension().string().erase(0, 1));
    if (first && parts) shares[*first] = std::max<std::size_t>(shares[*first], *parts);
  }
  return shares;
}

void write_share(const fs::path& folder, const PartialSums& share, const std::string& like) {
  fs::create_directories(folder);
  const std::string path = share_path(folder, share.parts[0], share.parts.size());
  const auto parts = std::as_bytes(std::span(share.parts));
  const auto sums = std::as_bytes(std::span(share.sums));
  const Checksums checksums = {checksum_of(parts), checksum_of(sums)};
  const RawFile draft(path + ".tmp", O_WRONLY | O_CREAT | O_TRUNC);
  draft.take_permissions_of(like);
  for (const auto bytes : {std::as_bytes(std::span<const std::uint64_t>(checksums)), parts, sums})
    draft.write(bytes);
  publish(path + ".tmp", path);
}

PartialSums read_share(const fs::path& path, std::size_t parts, bool with_sums) {
  const RawFile file(path, O_RDONLY);
  Checksums checksums{};
  const std::size_t numbers = file.size() / sizeof(std::uint64_t);
  const auto damaged = [&] {
    return InputError(
        fmt::format("{} is damaged; remove it, and run the same command", path.string()));
  };
  if (numbers < checksums.size() + parts) throw damaged();
  file.read_at(0, std::as_writable_bytes(std::span(checksums)));
  const auto read = [&](std::size_t first, std::size_t count, std::uint64_t checksum) {
    Numbers values(count);
    const auto bytes = std::as_writable_bytes(std::span(values));
    file.read_at((checksums.size() + first) * sizeof(std::uint64_t), bytes);
    if (checksum_of(bytes) != checksum) throw damaged();
    return values;
  };
  return {read(0, parts, checksums[0]),
          with_sums ? read(parts, numbers - checksums.size() - parts, checksums[1]) : Numbers()};
}

}  // namespace

void SharedSums::add(std::size_t tile, std::span<const std::uint64_t> parts,
                     std::span<const std::uint64_t> sums) {
  const std::scoped_lock lock(mutex_);
  shares_[tile].own.add(parts, sums);
}

void SharedSums::save() {
  std::map<std::size_t, Share> changed;
  {
    const std::scoped_lock lock(mutex_);
    // The rank has moved on from those. If it comes back, it starts another share.
    std::erase_if(shares_, [](const auto& one) {
      return one.second.parts_saved == one.second.own.parts.size();
    });
    changed = shares_;
    for (Share& share : shares_ | std::views::values) share.parts_saved = share.own.parts.size();
  }
  for (const auto& [tile, share] : changed) {
    const fs::path folder = folder_ / std::to_string(tile);
    write_share(folder, share.own, like_);
    fs::remove(share_path(folder, share.own.parts[0], share.parts_saved));
  }
}

std::optional<Numbers> SharedSums::take_whole(std::size_t tile) {
  const fs::path folder = folder_ / std::to_string(tile);
  auto saved = shares_in(folder);
  PartialSums whole;
  {
    const std::scoped_lock lock(mutex_);
    const auto held = shares_.find(tile);
    std::size_t parts = 0;
    if (held != shares_.end()) {
      saved.erase(held->second.own.parts[0]);
      parts = held->second.own.parts.size();
    }
    if (std::ranges::fold_left(saved | std::views::values, parts, std::plus()) < parts_)
      return std::nullopt;
    if (held != shares_.end()) whole = std::move(shares_.extract(held).mapped().own);
  }
  for (const auto [first, parts] : saved) {
    const PartialSums share = read_share(share_path(folder, first, parts), parts, true);
    whole.add(share.parts, share.sums);
  }
  std::ranges::sort(whole.parts);
  if (!std::ranges::equal(whole.parts, std::views::iota(0UZ, parts_)))
    throw InputError(
        fmt::format("{} is damaged; remove it, and run the same command", folder.string()));
  return std::move(whole.sums);
}

Numbers SharedSums::saved_parts(std::size_t tile) const {
  const fs::path folder = folder_ / std::to_string(tile);
  Numbers all;
  for (const auto [first, parts] : shares_in(folder))
    all.append_range(read_share(share_path(folder, first, parts), parts, false).parts);
  return all;
}

void SharedSums::remove(std::size_t tile) const {
  std::error_code
      ignored;  // NFS keeps a file that is still open. The whole folder goes at the end.
  fs::remove_all(folder_ / std::to_string(tile), ignored);
}

void adopt_checkpoint(const std::string& path, SharedSums& sums) {
  if (!fs::exists(path)) return;
  const h5::File file = h5::File::open(path);
  for (const std::uint64_t tile : file.read<std::uint64_t>("tiles")) {
    sums.add(tile, file.read<std::uint64_t>(fmt::format("{}/parts", tile)),
             file.read<std::uint64_t>(fmt::format("{}/sums", tile)));
  }
  sums.save();
  fs::remove(path);
}

}  // namespace nerode
