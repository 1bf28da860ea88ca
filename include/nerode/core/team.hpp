#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace nerode {

using Bytes = std::vector<std::byte>;

/// The processes that work on one problem in step with each other. By default, this one alone.
struct Team {
  int rank = 0;
  int size = 1;
  /// Gives every member the bytes of all members, by rank. All must call it, in the same order,
  /// from the thread that started the computation.
  std::function<std::vector<Bytes>(std::span<const std::byte>)> all_gather = gather_alone;
  /// A counter of that member, if this one shares memory with it, or else null. It is 0 after each
  /// all_gather. Any thread may call this.
  std::function<std::atomic<std::size_t>*(int member)> counter_of = [](int) { return nullptr; };

  static std::vector<Bytes> gather_alone(std::span<const std::byte> own) {
    return {Bytes(own.begin(), own.end())};
  }
};

}  // namespace nerode
