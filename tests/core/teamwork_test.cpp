#include "core/teamwork.hpp"

#include <gtest/gtest.h>

#include <latch>

#include "team_of_threads.hpp"

namespace nerode {
namespace {

TEST(Teamwork, DoesEachPieceOnceAndGivesAllResultsToAll) {
  constexpr std::size_t kRounds = 20;
  for (const int node_size : {1, 2, 5}) {
    std::atomic<std::size_t> calls = 0;
    run_in_team(5, node_size, [&](const Team& team) {
      for (std::size_t count = 0; count < kRounds; ++count) {
        const auto results = share_among_team<std::size_t>(
            count, 1 + team.rank % 2, team, [&](std::size_t index, std::size_t /*thread*/) {
              ++calls;
              return std::vector(index % 3, index);
            });
        EXPECT_EQ(results.size(), count);
        for (std::size_t index = 0; index < results.size(); ++index)
          EXPECT_EQ(results[index], std::vector(index % 3, index));
      }
    });
    EXPECT_EQ(calls, kRounds * (kRounds - 1) / 2) << node_size;
  }
}

TEST(Teamwork, TakesOverFromALateMemberOfTheSameNodeAlone) {
  std::latch others_done(3);
  std::vector<int> workers(12, -1);
  run_in_team(4, 2, [&](const Team& team) {
    if (team.rank == 1) others_done.wait();
    deal_to_team(workers.size(), 1, team,
                 [&](std::size_t index, std::size_t /*thread*/) { workers[index] = team.rank; });
    if (team.rank != 1) others_done.count_down();
  });
  for (std::size_t index = 0; index < workers.size(); ++index) {
    EXPECT_TRUE(index % 4 < 2 ? workers[index] == 0 : workers[index] >= 2) << index;
  }
}

}  // namespace
}  // namespace nerode
