#include "merge/counts/walk_likelihood.hpp"

#include <cmath>

#include "core/log_gamma.hpp"

namespace nerode::merge {
namespace {

/// Each symbol more that a state allows is this much less likely.
constexpr double kOddsOfASymbol = 0.7;
constexpr double kOddsOfADeadEnd = 0.02;
constexpr std::size_t kMostUnseenSymbols = 12;
constexpr std::size_t kMostWholes = 1UZ << 17;

double log_choose(double all, double chosen) {
  return log_gamma(all + 1) - log_gamma(chosen + 1) - log_gamma(all - chosen + 1);
}

}  // namespace

WalkLikelihood::WalkLikelihood(const Sample& sample)
    : alphabet_(sample.alphabet().size()),
      negatives_forbid_(sample.labelling().binary()),
      log_class_chance_(negatives_forbid_ ? 0 : -std::log(sample.labelling().size())),
      wholes_(std::min(sample.strings().symbols().size() + sample.size() + 1024, kMostWholes)),
      log_gammas_(std::make_shared<double[]>(4 * wholes_)) {
  for (std::size_t quarters = 1; quarters < 4 * wholes_; ++quarters) {
    const double less_one = static_cast<double>(quarters) / 4 - 1;
    log_gammas_[place_of(quarters)] =
        quarters <= 4 || quarters % 256 < 4
            ? log_gamma(less_one + 1)
            : log_gammas_[place_of(quarters - 4)] + std::log(less_one);
  }
}

void WalkLikelihood::set(std::size_t setting) {
  setting_ = setting;
  quarters_ = std::size_t{2} << setting;
  stop_quarters_ = std::max<std::size_t>(1, quarters_ / 4);
  subset_factors_[setting].resize(std::min(alphabet_ + 1, kTabulatedSymbols) * 3 * kVisitSteps,
                                  HUGE_VALF);
}

double WalkLikelihood::long_rising(std::size_t quarters, std::size_t count) {
  const double start = static_cast<double>(quarters) / 4;
  return log_gamma(start + static_cast<double>(count)) - log_gamma(start);
}

double WalkLikelihood::sum_over_subsets(std::size_t symbols, Ending ending,
                                        std::size_t visits) const {
  const auto all = static_cast<double>(alphabet_);
  const auto seen = static_cast<double>(symbols);
  const double log_sizes =
      std::log(kOddsOfADeadEnd +
               kOddsOfASymbol * (1 - std::pow(kOddsOfASymbol, all)) / (1 - kOddsOfASymbol));
  const auto log_weight = [&](double size) {
    return (size == 0 ? std::log(kOddsOfADeadEnd) : size * std::log(kOddsOfASymbol)) - log_sizes +
           log_choose(all - seen, size - seen) - log_choose(all, size);
  };
  const double smallest = rising(least_quarters(symbols, ending), visits);
  double sum = 0;
  for (std::size_t size = symbols; size <= std::min(alphabet_, symbols + kMostUnseenSymbols);
       ++size) {
    const double weight = log_weight(static_cast<double>(size)) - log_weight(seen);
    if (ending != kStops)
      sum += std::exp(weight + smallest - rising(least_quarters(size, kForbidden), visits)) / 2;
    if (ending != kForbidden)
      sum += std::exp(weight + smallest - rising(least_quarters(size, kStops), visits)) / 2;
  }
  return log_weight(seen) + std::log(sum);
}

}  // namespace nerode::merge
