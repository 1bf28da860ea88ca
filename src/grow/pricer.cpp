#include "grow/pricer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/rounding.hpp"
#include "grow/class_share.hpp"

namespace nerode::grow {
namespace {

constexpr std::size_t kSymbolsPriced = 60'000;  ///< Twice as many could overflow the sums.
constexpr std::size_t kRedirectionsScored = 8;
constexpr float kUseless = std::numeric_limits<float>::lowest();
constexpr double kCertain = 127;
/// Once the labels are all right, only the strings can say which redirection pays.
constexpr double kShareOfUniformPricing = 0.7;
constexpr double kNatsOfAnError = 8;

/// Of the class, in each state.
simd::StateBytes chances_of(Label label, const Candidate& roomy, std::size_t real_states,
                            std::size_t classes) {
  simd::StateBytes chances{};
  for (std::size_t state = 0; state < roomy.table.states(); ++state) {
    double chance = state == real_states ? 0.86 : 0.14;
    if (state < real_states) {
      const auto counts = std::span(roomy.counts).subspan(state * classes, classes);
      chance = (counts[number_of(label)] + 0.5) /
               (std::accumulate(counts.begin(), counts.end(), 0.0) + 1);
    }
    chances[state] = static_cast<std::uint8_t>(std::lround(kCertain * chance));
  }
  return chances;
}

}  // namespace

std::size_t Pricer::add_strings(const Table& table, const simd::StateBytes& chances, Label label,
                                std::size_t first, std::size_t& work) {
  width_ = table.states() <= 16 ? 16 : round_up(table.states(), 32);
  sums_.assign(table.next.size() * 2 * width_, 0);
  std::vector<simd::StateBytes> columns(table.symbols);
  for (std::size_t state = 0; state < table.states(); ++state) {
    for (std::size_t symbol = 0; symbol < table.symbols; ++symbol)
      columns[symbol][state] = table.row(state)[symbol];
  }
  const simd::Redirections priced{width_, columns, chances, sums_};
  std::size_t symbols = 0;
  std::size_t of_class = 0;
  for (std::size_t turn = 0; turn < sample_.size() && symbols < kSymbolsPriced; ++turn) {
    const std::size_t row = (first + turn) % sample_.size();
    if (sample_[row].size() > kSymbolsPriced) continue;
    const bool own = sample_.labels()[row] == label;
    simd::add_redirections(priced, sample_[row], own ? static_cast<int>(kCertain) : 0,
                           path_.data());
    symbols += sample_[row].size() + 1;
    of_class += own ? 1 : 0;
  }
  work += symbols * (3 + width_ / 12) + sums_.size();
  return of_class;
}

std::vector<Redirection> Pricer::best_by(const Table& table, const auto& price) const {
  std::vector<Redirection> best;
  for (std::uint32_t transition = 0; transition < table.next.size(); ++transition) {
    const std::int32_t* const sums = &sums_[2 * width_ * transition];
    for (std::size_t target = 0; target < table.states(); ++target) {
      const float own =
          price(transition, target, static_cast<float>(sums[target] / (kCertain * kCertain)),
                static_cast<float>(sums[width_ + target] / (kCertain * kCertain)));
      if (own == kUseless || (best.size() == kRedirectionsScored && own <= best.back().price))
        continue;
      best.insert(std::ranges::upper_bound(best, own, std::greater(), &Redirection::price),
                  {own, static_cast<std::uint32_t>(transition / table.symbols),
                   static_cast<std::uint32_t>(transition % table.symbols),
                   static_cast<std::uint8_t>(target)});
      best.resize(std::min(best.size(), kRedirectionsScored));
    }
  }
  return best;
}

std::vector<Redirection> Pricer::best_redirections(const Candidate& roomy, std::size_t real_states,
                                                   Random& random, std::size_t& work) {
  const Table& table = roomy.table;
  const std::size_t example = random.below(sample_.size());
  const Label label = sample_.labels()[example];
  const simd::StateBytes chances =
      chances_of(label, roomy, real_states, sample_.labelling().size());
  const std::size_t of_class =
      add_strings(table, chances, label, random.below(sample_.size()), work);
  const bool refitted = random.coin();
  if (explains_ == Explains::labels || random.uniform() >= kShareOfUniformPricing) {
    return best_by(table, [&](std::size_t, std::size_t, float gain, float spread) {
      if (gain <= 0) return kUseless;
      return refitted ? gain * gain / (spread + 0.3F) : 2 * gain - spread;
    });
  }

  std::vector<double> inside(table.states());
  for (std::size_t state = 0; state < table.states(); ++state)
    inside[state] = chances[state] > kCertain / 2 ? 1 : 0;
  const std::size_t length = std::min(sample_[example].size(), kLongestCounted);
  const ClassShare uniform(table, std::move(inside), length);
  work += (length * table.states() + 3 * table.next.size()) * table.states();
  // What it is worth, in errors, to shrink the class by a factor of e.
  const double worth = kWeightOfStrings * static_cast<double>(of_class) / kNatsOfAnError;
  return best_by(table, [&](std::size_t transition, std::size_t target, float gain, float spread) {
    const double change =
        uniform.change(transition / table.symbols, table.next[transition], target);
    const float price =
        2 * gain - spread -
        static_cast<float>(worth * std::max(change / (uniform.share() + 1e-300), -1.0));
    return price > 0 ? price : kUseless;
  });
}

}  // namespace nerode::grow
