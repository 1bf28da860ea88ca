#include "cluster/shared_counters.hpp"

#include <memory>

namespace nerode {

SharedCounters::SharedCounters(MPI_Comm node, int world_rank, int world_size)
    : by_rank_(world_size) {
  int size = 0;
  MPI_Comm_size(node, &size);
  if (size == 1) return;
  void* memory = nullptr;
  MPI_Comm_set_errhandler(node, MPI_ERRORS_RETURN);
  int failed = static_cast<int>(MPI_Win_allocate_shared(sizeof(Counters), 1, MPI_INFO_NULL, node,
                                                        static_cast<void*>(&memory),
                                                        &window_) != MPI_SUCCESS);
  MPI_Comm_set_errhandler(node, MPI_ERRORS_ARE_FATAL);
  MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_LOR, node);
  if (failed != 0) {
    window_ = MPI_WIN_NULL;
    return;
  }
  own_ = std::construct_at(static_cast<Counters*>(memory));
  std::vector<int> world_ranks(size);
  MPI_Allgather(&world_rank, 1, MPI_INT, world_ranks.data(), 1, MPI_INT, node);
  for (int rank = 0; rank < size; ++rank) {
    MPI_Aint bytes = 0;
    int unit = 0;
    MPI_Win_shared_query(window_, rank, &bytes, &unit, static_cast<void*>(&memory));
    by_rank_[world_ranks[rank]] = static_cast<Counters*>(memory);
  }
}

SharedCounters::~SharedCounters() {
  if (window_ != MPI_WIN_NULL) MPI_Win_free(&window_);
}

std::atomic<std::size_t>* SharedCounters::of(int world_rank) const {
  return by_rank_[world_rank] == nullptr ? nullptr : &(*by_rank_[world_rank])[in_use_];
}

void SharedCounters::renew() {
  in_use_ = 1 - in_use_;
  if (own_ != nullptr) (*own_)[in_use_] = 0;
}

}  // namespace nerode
