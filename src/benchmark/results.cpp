#include "nerode/benchmark/results.hpp"

#include <algorithm>
#include <numeric>

namespace nerode {

std::uint64_t GridShape::runs() const {
  return run({.problem = static_cast<std::uint32_t>(problems.size())});
}

std::uint64_t GridShape::run(const RunKey& key) const {
  const std::uint64_t sample =
      std::accumulate(samples.begin(), samples.begin() + key.problem, std::uint64_t{key.sample});
  return (sample * trials + key.trial) * methods.size() + key.method;
}

RunKey GridShape::key(std::uint64_t run) const {
  RunKey key{.trial = static_cast<std::uint32_t>(run / methods.size() % trials),
             .method = static_cast<std::uint32_t>(run % methods.size())};
  std::uint64_t sample = run / methods.size() / trials;
  while (sample >= samples.at(key.problem)) sample -= samples[key.problem++];
  key.sample = static_cast<std::uint32_t>(sample);
  return key;
}

std::string SweepResults::setting(std::string_view key) const {
  const auto fact = std::ranges::find(settings, key, &Fact::key);
  return fact == settings.end() ? "" : fact->value;
}

void Row::set_reason(std::string_view text) {
  std::string kept;
  for (const char character : text) {
    if (character == '/' && text.size() >= reason.size()) {
      kept.resize(kept.rfind(' ') + 1);  // Drops a folder; npos + 1 is 0.
    } else {
      kept.push_back(character);
    }
  }
  if (kept.size() >= reason.size()) {
    constexpr std::string_view kGap = "...";
    std::size_t end = reason.size() - 1 - kGap.size();
    while (end > 0 && (kept[end] & 0xC0) == 0x80) --end;  // Inside a character.
    kept.resize(end);
    kept += kGap;
  }
  reason = {};
  kept.copy(reason.data(), kept.size());
}

}  // namespace nerode
