#pragma once

#include <mpi.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <vector>

namespace nerode {

/// A counter for each rank of a node, in memory that they share. Any thread can use one without a
/// call of MPI, and while its rank computes.
class SharedCounters {
 public:
  /// Collective on `node`, as is the destructor. An MPI that cannot share memory leaves it empty.
  SharedCounters(MPI_Comm node, int world_rank, int world_size);
  SharedCounters(const SharedCounters&) = delete;
  SharedCounters& operator=(const SharedCounters&) = delete;
  ~SharedCounters();

  /// Null for a rank of another node.
  [[nodiscard]] std::atomic<std::size_t>* of(int world_rank) const;
  /// Call it before each step that waits for all ranks. After that step, every counter is 0.
  void renew();

 private:
  /// A slower rank may still use one counter while the other is cleared. The padding keeps ranks
  /// out of each other's cache lines.
  using Counters = std::array<std::atomic<std::size_t>, 16>;
  static_assert(Counters::value_type::is_always_lock_free);

  MPI_Win window_ = MPI_WIN_NULL;
  Counters* own_ = nullptr;
  std::vector<Counters*> by_rank_;
  std::size_t in_use_ = 0;
};

}  // namespace nerode
