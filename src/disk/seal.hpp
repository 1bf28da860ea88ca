#pragma once

#include <cstdint>
#include <string>

// A seal is a checksum of a finished file's bytes, behind the end that HDF5 knows of. It is
// verified before HDF5 reads any of them, since damage to its own structures can crash or hang it.
namespace nerode {

/// Bytes that the seal leaves to checksums of their own.
struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

void add_seal(const std::string& path, ByteRange skipped = {});
void remove_seal(const std::string& path);

/// False if the file has no seal. Throws InputError if the seal does not fit it.
bool verify_seal(const std::string& path);

}  // namespace nerode
