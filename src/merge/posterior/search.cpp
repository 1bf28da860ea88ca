#include "nerode/merge/search.hpp"

#include <algorithm>

namespace nerode {

std::optional<Learned> search_alone(Search& search, const Sample& sample,
                                    const PosteriorOptions& options, const Context& context) {
  constexpr double kEndless = 1e9;
  constexpr double kEffortASymbol = 2e-6;
  const double usual = std::max(
      kUsualEffort, kEffortASymbol * static_cast<double>(sample.strings().symbols().size()));
  const Search::Status status = search.advance(options.effort_left(
      options.effort.value_or(context.deadline == Clock::time_point::max() ? usual : kEndless)));
  std::optional<Dfa> best = search.best();
  if (!best) return std::nullopt;
  return Learned{std::move(*best), status == Search::Status::stopped};
}

}  // namespace nerode
