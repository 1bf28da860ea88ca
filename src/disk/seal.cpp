#include "disk/seal.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "disk/raw_file.hpp"
#include "nerode/core/error.hpp"
#include "nerode/core/random.hpp"

namespace nerode {
namespace {

constexpr std::array kSealMark = {'N', 'E', 'R', 'O', 'D', 'E', '\r', '\n'};

struct Seal {
  ByteRange skipped;
  std::uint64_t checksum = 0;
  std::array<char, 8> mark = kSealMark;
};

std::uint64_t checksum_of_file(const RawFile& file, std::uint64_t size, ByteRange skipped) {
  constexpr std::uint64_t kPiece = 1 << 20;
  std::vector<std::byte> piece;
  std::uint64_t checksum = skipped.size;
  for (auto [at, end] :
       {std::pair{std::uint64_t{0}, skipped.offset}, {skipped.offset + skipped.size, size}}) {
    for (; at < end; at += piece.size()) {
      piece.resize(std::min(kPiece, end - at));
      file.read_at(at, piece);
      checksum = checksum_of(piece, checksum);
    }
  }
  return checksum;
}

std::optional<Seal> seal_of(const RawFile& file) {
  Seal seal;
  if (file.size() < sizeof seal) return std::nullopt;
  file.read_at(file.size() - sizeof seal, std::as_writable_bytes(std::span(&seal, 1)));
  return seal.mark == kSealMark ? std::optional(seal) : std::nullopt;
}

}  // namespace

void add_seal(const std::string& path, ByteRange skipped) {
  const RawFile file(path, O_RDWR);
  const Seal seal{skipped, checksum_of_file(file, file.size(), skipped)};
  file.write_at(file.size(), std::as_bytes(std::span(&seal, 1)));
}

void remove_seal(const std::string& path) {
  const RawFile file(path, O_RDWR);
  if (!seal_of(file)) return;
  file.resize(file.size() - sizeof(Seal));
  file.sync();
}

bool verify_seal(const std::string& path) {
  const RawFile file(path, O_RDONLY);
  const std::optional<Seal> seal = seal_of(file);
  if (!seal) return false;
  const std::uint64_t size = file.size() - sizeof(Seal);
  const ByteRange skipped = seal->skipped;
  if (skipped.offset > size || skipped.size > size - skipped.offset ||
      checksum_of_file(file, size, skipped) != seal->checksum) {
    throw InputError(path + " is damaged: its checksum does not fit its bytes");
  }
  return true;
}

}  // namespace nerode
