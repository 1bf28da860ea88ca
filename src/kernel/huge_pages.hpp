#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace nerode {

/// Makes room for `count` values, which may lose those held. A tile's arrays are touched all over,
/// so huge pages, where the system grants them, save a tenth of a short run.
template <typename Value>
void reserve_in_huge_pages(std::vector<Value>& values, std::size_t count) {
  constexpr std::uintptr_t kPage = std::uintptr_t{2} << 20;
  if (count <= values.capacity()) return;
  values = std::vector<Value>();
  values.reserve(count);
  auto* bytes = reinterpret_cast<std::byte*>(values.data());
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(bytes) % kPage;
  const std::size_t size = count * sizeof(Value);
  if (size >= skipped + kPage)
    madvise(bytes + skipped, (size - skipped) / kPage * kPage, MADV_HUGEPAGE);
}

}  // namespace nerode
