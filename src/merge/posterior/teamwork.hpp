#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "core/parallel_for.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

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

/// Calls work(index, thread) for each index below `count` on some thread of some member, and gives
/// every member all the results, by index.
template <typename Value, typename Work>
std::vector<std::vector<Value>> share_among_team(std::size_t count, std::size_t threads,
                                                 const Team& team, Work work) {
  const std::size_t begin = count * team.rank / team.size;
  std::vector<std::vector<Value>> own(count * (team.rank + 1) / team.size - begin);
  parallel_for(own.size(), threads, [&](std::size_t index, std::size_t thread) {
    own[index] = work(begin + index, thread);
  });
  std::vector<std::size_t> sizes;
  std::vector<Value> values;
  for (const auto& result : own) {
    sizes.push_back(result.size());
    values.insert(values.end(), result.begin(), result.end());
  }
  values = gather(team, std::move(values));
  std::vector<std::vector<Value>> results;
  const Value* next = values.data();
  for (const std::size_t size : gather(team, std::move(sizes))) {
    results.emplace_back(next, next + size);
    next += size;
  }
  return results;
}

/// For work that one member does on one thread.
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

/// Whether any member says yes.
inline bool anyone(const Team& team, bool own) {
  return std::ranges::max(gather(team, std::vector{own ? 1 : 0})) == 1;
}

}  // namespace nerode::merge
