#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace nerode {

/// For an array that is not touched yet. Huge pages, where the system grants them, save a tenth of
/// a short tile, and half the time to lay out a large prefix tree.
template <typename Value>
void ask_for_huge_pages(Value* values, std::size_t count) {
  constexpr std::uintptr_t kPage = std::uintptr_t{2} << 20;
  auto* bytes = reinterpret_cast<std::byte*>(values);
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(bytes) % kPage;
  const std::size_t size = count * sizeof(Value);
  if (size >= skipped + kPage)
    madvise(bytes + skipped, (size - skipped) / kPage * kPage, MADV_HUGEPAGE);
}

/// Makes room for `count` values, which may lose those held.
template <typename Value>
void reserve_in_huge_pages(std::vector<Value>& values, std::size_t count) {
  if (count <= values.capacity()) return;
  values = std::vector<Value>();
  values.reserve(count);
  ask_for_huge_pages(values.data(), count);
}

/// Gives fewer than `count` values if `stopped()` says so on the way. A virtual machine can take a
/// second over the first touch of a large array.
template <typename Value>
std::vector<Value> in_huge_pages(std::size_t count, const auto& stopped) {
  constexpr std::size_t kPiece = std::size_t{1} << 21;
  std::vector<Value> values;
  reserve_in_huge_pages(values, count);
  do {
    values.resize(std::min(values.size() + kPiece, count));
  } while (values.size() < count && !stopped());
  return values;
}

template <typename Value>
std::vector<Value> in_huge_pages(std::size_t count) {
  return in_huge_pages<Value>(count, [] { return false; });
}

}  // namespace nerode
