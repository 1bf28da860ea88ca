#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "merge/posterior/beam_pass.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::merge {

/// The likelihood of strings that are runs of the automaton. A state allows an unknown set of
/// symbols, and maybe stopping, and chooses among them with unknown chances from a Dirichlet
/// distribution. So what the runs do not do is evidence. Of two classes the negative strings only
/// forbid; of more, all are runs.
class WalkLikelihood {
 public:
  static constexpr bool kCountsTransitions = true;
  static constexpr double kWorkASecond = 35e6;
  static constexpr std::size_t kWidening = 4;
  static constexpr double kOvergrowth = 4;
  static constexpr PassOptions kFirstBeam = {.width = 10, .to_end = true, .extra_reach = 25};
  static constexpr std::size_t kSettings = 7;

  struct Counts {
    std::uint32_t stops = 0;
    std::uint32_t leaving = 0;
    std::uint16_t symbols = 0;  ///< The different ones that left.
    Label label = Label::unknown;
  };

  explicit WalkLikelihood(const Sample& sample);

  static constexpr double hopeless() { return 25; }
  /// The Dirichlet's concentration on a symbol is 2^setting / 2, and a quarter of that on stopping.
  void set(std::size_t setting);

  static std::size_t opening(std::size_t /*attempt*/) { return 3; }
  static bool informative() { return true; }
  static std::size_t patience() { return 1; }

  [[nodiscard]] bool counts(Label label) const {
    return label != Label::negative || !negatives_forbid_;
  }
  void add_label(Counts& counts, Label label, std::uint32_t times) const {
    counts.label = label;
    counts.stops += this->counts(label) ? times : 0;
  }
  static bool is_empty(const Counts& counts) {
    return counts.label == Label::unknown && counts.leaving == 0;
  }
  /// The caller has taken the symbols that both have off `kept`.
  static bool absorb(Counts& kept, const Counts& absorbed) {
    const bool clash =
        kept.label != absorbed.label && std::min(kept.label, absorbed.label) != Label::unknown;
    kept = {kept.stops + absorbed.stops, kept.leaving + absorbed.leaving,
            static_cast<std::uint16_t>(kept.symbols + absorbed.symbols),
            std::max(kept.label, absorbed.label)};
    return !clash;
  }

  [[nodiscard]] double transition(std::uint32_t uses) const { return rising(quarters_, uses); }
  [[nodiscard]] double state(const Counts& counts) const {
    const Ending ending = counts.stops > 0                 ? kStops
                          : counts.label == Label::unknown ? kOpen
                                                           : kForbidden;
    const std::size_t visits = counts.stops + counts.leaving;
    return subset_factor(counts.symbols, ending, visits) -
           rising(least_quarters(counts.symbols, ending), visits) +
           (ending == kStops ? rising(stop_quarters_, counts.stops) + log_class_chance_ : 0);
  }
  static double constant() { return 0; }

 private:
  enum Ending : std::size_t { kOpen, kForbidden, kStops };
  static constexpr std::size_t kTabulatedSymbols = 96;
  /// Visits are exact below 32, and then have 16 steps an octave.
  static constexpr std::size_t kVisitSteps = 32 + 16 * 27;

  /// log(a (a + 1) ... (a + count - 1)), for a = quarters / 4.
  [[nodiscard]] double rising(std::size_t quarters, std::size_t count) const {
    if (quarters / 4 + count >= wholes_) [[unlikely]]
      return long_rising(quarters, count);
    const double* const from = &log_gammas_[place_of(quarters)];
    return from[count] - from[0];
  }
  /// Numbers with the same fraction are adjacent, so a run of counts shares lines of the cache.
  [[nodiscard]] std::ptrdiff_t place_of(std::size_t quarters) const {
    return static_cast<std::ptrdiff_t>(quarters % 4 * wholes_ + quarters / 4);
  }
  static double long_rising(std::size_t quarters, std::size_t count);
  /// Of the smallest set of choices that fits.
  [[nodiscard]] std::size_t least_quarters(std::size_t symbols, Ending ending) const {
    return std::max(symbols * quarters_ + (ending == kStops ? stop_quarters_ : 0), stop_quarters_);
  }
  /// The log of the sum over all sets of choices, relative to the chance of the visits under the
  /// smallest.
  [[nodiscard]] double sum_over_subsets(std::size_t symbols, Ending ending,
                                        std::size_t visits) const;
  [[nodiscard]] double subset_factor(std::size_t symbols, Ending ending, std::size_t visits) const {
    if (symbols >= kTabulatedSymbols) return sum_over_subsets(symbols, ending, visits);
    const std::size_t shift = visits < 32 ? 0 : std::bit_width(visits) - 5;
    float& known = subset_factors_[setting_][(symbols * 3 + ending) * kVisitSteps + 16 * shift +
                                             (visits >> shift)];
    if (known == HUGE_VALF)
      known = static_cast<float>(sum_over_subsets(symbols, ending, visits >> shift << shift));
    return known;
  }

  std::size_t alphabet_;
  bool negatives_forbid_;
  double log_class_chance_;
  std::size_t wholes_;
  std::shared_ptr<double[]> log_gammas_;  ///< Of each multiple of a quarter below `wholes_`.
  std::size_t setting_ = 0;
  std::size_t quarters_ = 0;
  std::size_t stop_quarters_ = 0;
  /// For each setting; infinite until needed. Each thread has its own copy.
  mutable std::array<std::vector<float>, kSettings> subset_factors_;
};

}  // namespace nerode::merge
