#include "nerode/sweep/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "formats/text.hpp"
#include "nerode/benchmark/problem.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

std::vector<std::string> between_commas(const std::string& list) {
  std::vector<std::string> items;
  std::istringstream rest(list);
  for (std::string item; std::getline(rest, item, ',');) items.push_back(item);
  return items;
}

}  // namespace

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

std::vector<Provenance> SweepResults::provenances() const {
  const std::vector<std::string> typed = between_commas(setting("problems"));
  std::vector<std::string> hashes = between_commas(setting("input-hash"));
  hashes.resize(shape.problems.size());
  std::vector<Provenance> all;
  for (const std::string& problem : shape.problems) {
    const std::string prefix = problem + '=';
    const auto renamed = std::ranges::find_if(
        typed, [&](const std::string& text) { return text.starts_with(prefix); });
    std::string definition = renamed == typed.end() ? problem : renamed->substr(prefix.size());
    definition = definition.substr(0, definition.find("::"));
    const std::string& hash = hashes[all.size()];
    const bool target_file = is_automaton_path(definition);
    all.push_back({hash.empty() ? definition : hash,
                   hash.empty() || target_file || definition.starts_with(kTracesProblem),
                   target_file && format_version == 1});
  }
  return all;
}

std::string SweepResults::unsound_warning() const {
  const std::vector<Provenance> all = provenances();
  const auto first = std::ranges::find_if(all, &Provenance::unsound);
  if (first == all.end()) return "";
  return fmt::format(
      "{} holds samples that Nerode 0.1 drew from a target's file, as for '{}'. Their labels can "
      "be "
      "wrong, and length can give the test labels away: run that sweep anew",
      name, shape.problems[first - all.begin()]);
}

void Row::set_reason(std::string_view text) {
  std::string kept;
  for (const char character : valid_utf8(text)) {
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
