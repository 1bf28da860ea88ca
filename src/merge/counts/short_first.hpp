#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

#include "merge/counts/count_search.hpp"

namespace nerode::merge {

/// Also searches the shortest strings alone, and goes on from what it finds there. They share most
/// prefixes, and a step on them takes a fraction of the work.
///
/// Short strings also have most of the repeats. Those are evidence if the strings were drawn one by
/// one, and mislead if the sample is a choice of distinct strings. So both ways are tried.
template <typename Likelihood>
class ShortFirst : public Search {
 public:
  static constexpr std::size_t kFewestSymbols = 16'000;

  /// `repeated` has each of the distinct strings once or more.
  ShortFirst(const Sample& distinct, const Sample& repeated, const PosteriorOptions& options,
             const Context& context)
      : silent_(without_news(context)), whole_(distinct, options, context) {
    Sample shortest = shortest_of(distinct);
    if (std::vector<double> times = times_in(repeated, shortest);
        std::reduce(times.begin(), times.end()) > kRepeated * static_cast<double>(times.size())) {
      Sample weighted = shortest;
      weighted.weigh(std::move(times));
      parts_.emplace_back(std::move(weighted), kRepeatedBudget, silent_);
    }
    parts_.emplace_back(std::move(shortest), kDistinctBudget, silent_);
  }

  void suggest(const Dfa& start) override { whole_.suggest(start); }

  Status advance(double effort) override {
    for (Part& part : parts_) {
      const double before = part.search.spent();
      if (part.search.advance(std::min(part.budget.share * effort, part.budget.most)) ==
          Status::stopped)
        return Status::stopped;
      if (const auto found = part.search.best(); found && part.search.spent() > before)
        whole_.suggest(*found);
    }
    return whole_.advance(effort - (spent() - whole_.spent()));
  }
  [[nodiscard]] double spent() const override {
    double sum = whole_.spent();
    for (const Part& part : parts_) sum += part.search.spent();
    return sum;
  }
  [[nodiscard]] std::optional<Dfa> best() const override { return whole_.best(); }

 private:
  static constexpr std::size_t kMostShortSymbols = 12'000;
  static constexpr double kRepeated = 1.1;  ///< Fewer lines for each string change nothing.

  struct Budget {
    double share;  ///< Of the effort.
    double most;
  };
  static constexpr Budget kRepeatedBudget = {0.25, 0.6};
  static constexpr Budget kDistinctBudget = {0.4, 6};

  struct Part {
    Part(Sample strings, Budget own, const Context& context)
        : sample(std::move(strings)), search(sample, {}, context), budget(own) {}

    Sample sample;
    CountSearch<Likelihood> search;
    Budget budget;
  };

  /// A quarter of the symbols at most.
  static Sample shortest_of(const Sample& sample) {
    std::vector<std::size_t> rows(sample.size());
    std::ranges::iota(rows, 0);
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return sample[row].size(); });
    const std::size_t most = std::min(kMostShortSymbols, sample.strings().symbols().size() / 4);
    std::size_t kept = 0;
    for (std::size_t symbols = 0; symbols < most; ++kept) symbols += sample[rows[kept]].size();
    return sample.select(std::span(rows).first(kept));
  }

  static std::vector<double> times_in(const Sample& repeated, const Sample& wanted) {
    std::map<Word, std::size_t, decltype(std::ranges::lexicographical_compare)> rows;
    for (std::size_t row = 0; row < wanted.size(); ++row) rows[wanted[row]] = row;
    std::vector<double> times(wanted.size());
    for (std::size_t row = 0; row < repeated.size(); ++row) {
      if (repeated[row].size() > wanted[wanted.size() - 1].size() ||
          repeated.labels()[row] == Label::unknown)
        continue;
      if (const auto found = rows.find(repeated[row]); found != rows.end())
        times[found->second] += repeated.weight(row);
    }
    return times;
  }

  Context silent_;
  std::deque<Part> parts_;
  CountSearch<Likelihood> whole_;
};

}  // namespace nerode::merge
