#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "merge/posterior/beam_pass.hpp"
#include "nerode/core/sample.hpp"

// Likelihoods of labels that are wrong with some chance. A state's true class is drawn by the
// classes' shares, and a wrong label is any of the others. counting_fringe.hpp says what a
// likelihood gives.
namespace nerode::merge {

/// What the two below share.
class LabelErrors {
 public:
  static constexpr bool kCountsTransitions = false;
  static constexpr double kWorkASecond = 65e6;
  static constexpr std::size_t kWidening = 2;
  static constexpr double kOvergrowth = 2;
  static constexpr PassOptions kFirstBeam = {};
  static constexpr std::size_t kSettings = 48;

  explicit LabelErrors(const Sample& sample);

  [[nodiscard]] double error_rate() const { return error_rate_; }
  [[nodiscard]] double hopeless() const { return hopeless_; }
  static bool counts(Label /*label*/) { return true; }
  static double transition(std::uint32_t /*uses*/) { return 0; }
  /// The setting for a search from nothing, by how many came before it.
  [[nodiscard]] static std::size_t opening(std::size_t attempt);
  /// Whether the labels tell enough for two searches to confirm each other.
  [[nodiscard]] bool informative() const;
  /// The rounds without gain that end the best chain. Wrong labels make more automata score alike.
  [[nodiscard]] std::size_t patience() const {
    return static_cast<std::size_t>(1 + 100 * error_rate_ * error_rate_);
  }

 protected:
  void set_rate(std::size_t setting);
  [[nodiscard]] const std::vector<double>& shares() const { return shares_; }
  [[nodiscard]] double labels() const { return labels_; }
  [[nodiscard]] double wrong_chance() const {
    return error_rate_ / static_cast<double>(shares_.size() - 1);
  }

 private:
  std::vector<double> shares_;
  double labels_ = 0;
  double error_rate_ = 0;
  double hopeless_ = 0;
};

/// For two classes, only the surplus of positive labels matters.
class NoisyLabels : public LabelErrors {
 public:
  using Counts = std::int32_t;
  using LabelErrors::LabelErrors;

  void set(std::size_t setting);
  static void add_label(Counts& counts, Label label, std::uint32_t times) {
    counts += static_cast<Counts>(label == Label::positive ? times : -times);
  }
  static bool is_empty(Counts counts) { return counts == 0; }
  static bool absorb(Counts& kept, Counts absorbed) {
    kept += absorbed;
    return true;
  }
  [[nodiscard]] double state(Counts surplus) const {
    return slope_ * std::abs(surplus) + bend_[std::clamp(surplus, -kBent, kBent) + kBent];
  }
  [[nodiscard]] double constant() const;

 private:
  static constexpr Counts kBent = 127;

  double slope_ = 0;
  std::array<double, 2 * kBent + 1> bend_ = {};
};

/// For more classes. A state keeps count of four; any rarer ones there are as good as errors.
class NoisyClasses : public LabelErrors {
 public:
  struct Counts {
    std::array<std::uint32_t, 4> times = {};  ///< Falling.
    std::array<Label, 4> labels = {};
  };
  using LabelErrors::LabelErrors;

  void set(std::size_t setting);
  static void add_label(Counts& counts, Label label, std::uint32_t times);
  static bool is_empty(const Counts& counts) { return counts.times[0] == 0; }
  static bool absorb(Counts& kept, const Counts& absorbed);
  [[nodiscard]] double state(const Counts& counts) const;
  [[nodiscard]] double constant() const;

 private:
  double slope_ = 0;
  std::array<double, 128> decay_ = {};
};

}  // namespace nerode::merge
