#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace nerode {

/// The sums of split tiles whose parts are still arriving, in any order.
class PartialSums {
 public:
  struct OpenTile {
    std::vector<std::uint64_t> parts;  ///< Those already added.
    std::vector<std::uint64_t> sums;
  };
  using OpenTiles = std::map<std::size_t, OpenTile>;

  explicit PartialSums(std::size_t parts, OpenTiles open = {})
      : parts_(parts), open_(std::move(open)) {}

  [[nodiscard]] const OpenTiles& open_tiles() const { return open_; }

  /// Returns the tile's whole sums if this was its last part.
  std::optional<std::vector<std::uint64_t>> add(std::size_t tile, std::size_t part,
                                                std::span<const std::uint64_t> sums) {
    OpenTile& open = open_[tile];
    open.sums.resize(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i) open.sums[i] += sums[i];
    open.parts.push_back(part);
    if (open.parts.size() < parts_) return std::nullopt;
    return std::move(open_.extract(tile).mapped().sums);
  }

 private:
  std::size_t parts_;
  OpenTiles open_;
};

}  // namespace nerode
