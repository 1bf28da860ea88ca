#pragma once

#include <atomic>
#include <barrier>
#include <thread>
#include <vector>

#include "nerode/core/team.hpp"

namespace nerode {

/// Calls member(team) on one thread for each member. They sit on nodes of `node_size`, and those of
/// one node share their counters.
void run_in_team(int size, int node_size, const auto& member) {
  std::vector<std::atomic<std::size_t>> counters(size);
  std::barrier meeting(size, [&]() noexcept {
    for (auto& counter : counters) counter = 0;
  });
  std::vector<Bytes> board(size);
  const auto take_part = [&](int rank) {
    const auto all_gather = [&](std::span<const std::byte> own) {
      board[rank].assign(own.begin(), own.end());
      meeting.arrive_and_wait();
      std::vector<Bytes> all = board;
      meeting.arrive_and_wait();
      return all;
    };
    const auto counter_of = [&](int other) {
      return node_size > 1 && other / node_size == rank / node_size ? &counters[other] : nullptr;
    };
    member(Team{rank, size, all_gather, counter_of});
  };
  std::vector<std::jthread> threads(size);
  for (int rank = 0; rank < size; ++rank) threads[rank] = std::jthread(take_part, rank);
}

}  // namespace nerode
