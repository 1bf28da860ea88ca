#pragma once

#include <algorithm>
#include <numeric>

#include "merge/counts/count_search.hpp"

namespace nerode::merge {

/// Also searches the shortest strings alone, and goes on from what it finds there. They share most
/// prefixes, and a step on them takes a fraction of the work.
template <typename Likelihood>
class ShortFirst : public Search {
 public:
  /// Its symbols, of a sample that has at least four times as many.
  static constexpr std::size_t kShortSymbols = 12'000;

  ShortFirst(const Sample& sample, const PosteriorOptions& options, const Context& context)
      : shortest_(shortest_of(sample)),
        silent_(without_news(context)),
        part_(shortest_, {.max_states = options.max_states}, silent_),
        whole_(sample, options, context) {}

  void suggest(const Dfa& start) override { whole_.suggest(start); }

  Status advance(double effort) override {
    constexpr double kShare = 0.4;
    constexpr double kMostEffort = 6;
    const double before = part_.spent();
    if (part_.advance(std::min(kShare * effort, kMostEffort)) == Status::stopped)
      return Status::stopped;
    if (const auto found = part_.best(); found && part_.spent() > before) whole_.suggest(*found);
    return whole_.advance(effort - part_.spent());
  }
  [[nodiscard]] double spent() const override { return part_.spent() + whole_.spent(); }
  [[nodiscard]] std::optional<Dfa> best() const override { return whole_.best(); }

 private:
  static Sample shortest_of(const Sample& sample) {
    std::vector<std::size_t> rows(sample.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return sample[row].size(); });
    std::size_t kept = 0;
    for (std::size_t symbols = 0; symbols < kShortSymbols; ++kept)
      symbols += sample[rows[kept]].size();
    return sample.select(std::span(rows).first(kept));
  }

  Sample shortest_;
  Context silent_;
  CountSearch<Likelihood> part_;
  CountSearch<Likelihood> whole_;
};

}  // namespace nerode::merge
