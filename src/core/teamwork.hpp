#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "core/parallel_for.hpp"
#include "nerode/core/context.hpp"

namespace nerode {

/// The values of all members of the team, by rank.
template <typename Value>
std::vector<Value> gather(const Team& team, std::vector<Value> own) {
  static_assert(std::is_trivially_copyable_v<Value>);
  if (team.size == 1) return own;
  std::vector<Value> all;
  for (const Bytes& bytes : team.all_gather(std::as_bytes(std::span(own)))) {
    if (bytes.empty()) continue;
    const std::size_t begin = all.size();
    all.resize(begin + bytes.size() / sizeof(Value));
    std::memcpy(all.data() + begin, bytes.data(), bytes.size());
  }
  return all;
}

/// Each member has a queue of `length(member)` pieces, and calls work(member, place, thread) for
/// them in order. It then takes over what the members that share its memory have not begun. All
/// must gather before the next call.
void work_off_queues(const auto& length, std::size_t threads, const Team& team, const auto& work) {
  if (team.counter_of(team.rank) == nullptr) {
    return parallel_for(length(team.rank), threads, [&](std::size_t place, std::size_t thread) {
      work(team.rank, place, thread);
    });
  }
  parallel_for(threads, threads, [&](std::size_t /*index*/, std::size_t thread) {
    for (int turn = 0; turn < team.size; ++turn) {
      const int member = (team.rank + turn) % team.size;
      std::atomic<std::size_t>* const begun = team.counter_of(member);
      if (begun == nullptr) continue;
      for (std::size_t place = (*begun)++; place < length(member); place = (*begun)++)
        work(member, place, thread);
    }
  });
}

/// Calls work(index, thread) for each index below `count`, about in order, on some thread of some
/// member. All must gather before the next call.
void deal_to_team(std::size_t count, std::size_t threads, const Team& team, const auto& work) {
  work_off_queues([&](int member) { return (count + team.size - 1 - member) / team.size; }, threads,
                  team,
                  [&](int member, std::size_t place, std::size_t thread) {
                    work(place * team.size + member, thread);
                  });
}

/// The same, and gives every member all the results, by index.
template <typename Value, typename Work>
std::vector<std::vector<Value>> share_among_team(std::size_t count, std::size_t threads,
                                                 const Team& team, Work work) {
  std::vector<std::vector<Value>> results(count);
  deal_to_team(count, threads, team, [&](std::size_t index, std::size_t thread) {
    results[index] = work(index, thread);
  });
  struct Entry {
    std::size_t index, size;
  };
  std::vector<Entry> entries;
  std::vector<Value> values;
  for (std::size_t index = 0; index < count; ++index) {
    if (!results[index].empty()) entries.push_back({index, results[index].size()});
    values.append_range(results[index]);
  }
  values = gather(team, std::move(values));
  const Value* next = values.data();
  for (const auto [index, size] : gather(team, std::move(entries))) {
    results[index].assign(next, next + size);
    next += size;
  }
  return results;
}

/// For work that one member does alone.
inline Context without_team(Context context) {
  context.team = {};
  return context;
}

/// For a side search, whose results are not the best so far.
inline Context without_news(Context context) {
  context.inform = Context().inform;
  context.keep_best = {};
  return context;
}

/// The threads of all members.
inline std::size_t workers_of(const Context& context) {
  const std::vector<int> threads = gather(context.team, std::vector{context.threads});
  return std::reduce(threads.begin(), threads.end());
}

/// Whether any member says yes.
inline bool anyone(const Team& team, bool own) {
  return std::ranges::max(gather(team, std::vector{own ? 1 : 0})) == 1;
}

}  // namespace nerode
