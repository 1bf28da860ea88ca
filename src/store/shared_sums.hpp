#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "kernel/partial_sums.hpp"

namespace nerode {

/// The sums of split tiles, which meet in a folder beside the output. Each rank adds up its own
/// parts of a tile and saves them there, so they survive a kill and pass through no other rank.
/// Many threads may use it at once.
class SharedSums {
 public:
  /// Its files are as private as the file `like`.
  SharedSums(std::filesystem::path folder, std::size_t parts, std::string like)
      : folder_(std::move(folder)), parts_(parts), like_(std::move(like)) {}

  void add(std::size_t tile, std::span<const std::uint64_t> parts,
           std::span<const std::uint64_t> sums);
  /// Makes all that was added durable. For one thread at a time.
  void save();
  /// The tile's whole sums, once this rank has added or any has saved every part.
  [[nodiscard]] std::optional<std::vector<std::uint64_t>> take_whole(std::size_t tile);

  [[nodiscard]] std::vector<std::uint64_t> saved_parts(std::size_t tile) const;
  void remove(std::size_t tile) const;

 private:
  struct Share {
    PartialSums own;
    std::size_t parts_saved = 0;
  };

  std::filesystem::path folder_;
  std::size_t parts_;
  std::string like_;
  std::mutex mutex_;
  std::map<std::size_t, Share> shares_;
};

/// Takes in, saves and removes the one file in which format version 1 kept such sums, if it exists.
void adopt_checkpoint(const std::string& path, SharedSums& sums);

}  // namespace nerode
