#pragma once

#include <cmath>
#include <vector>

#include "core/log_gamma.hpp"
#include "grow/table.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::grow {

struct Candidate {
  Table table;
  std::vector<std::uint32_t> counts =
      {};                    ///< Of the strings that end in a state, as [state][class].
  double score = -HUGE_VAL;  ///< The log of the prior times the likelihood.
};

/// Where the strings are explained too. At equal weights, their likelihood would outbid their
/// labels.
inline constexpr double kWeightOfStrings = 0.1;
inline constexpr double kWeightOfLabels = 4;
/// Past this length, the shares of the states have settled.
inline constexpr std::size_t kLongestCounted = 200;

/// What the likelihood explains.
enum class Explains {
  labels,   ///< Each state has unknown chances of the classes, from a Dirichlet distribution.
  strings,  ///< Also the strings, as uniform among those of their class and length.
};

/// Given the counts of the states, as [state][class].
template <typename Count>
double log_chance_of_labels(std::span<const Count> counts, std::size_t classes) {
  constexpr double kConcentration = 0.2;  // Below 1, since a state of the target has one class.
  const double all = kConcentration * static_cast<double>(classes);
  double sum = 0;
  for (; !counts.empty(); counts = counts.subspan(classes)) {
    double strings = 0;
    for (const Count count : counts.first(classes)) {
      strings += count;
      if (count > 0) sum += log_gamma(count + kConcentration) - log_gamma(kConcentration);
    }
    sum += log_gamma(all) - log_gamma(strings + all);
  }
  return sum;
}

/// Scores automata on one sample, all of whose strings have labels. Many threads may use it at
/// once.
class Scorer {
 public:
  explicit Scorer(const Sample& sample);

  [[nodiscard]] std::size_t classes() const { return classes_; }
  /// Of the trimmed table. Adds about the nanoseconds that it takes to `work`, the same on any
  /// machine.
  [[nodiscard]] Candidate scored(const Table& table, Explains explains, std::size_t& work) const;

  /// Of the vote in each state.
  [[nodiscard]] std::size_t errors(std::span<const std::uint32_t> counts) const;
  /// A look at some of the strings, which spares most bad changes their score.
  [[nodiscard]] bool surely_has_more_errors(const Table& table, std::size_t usual,
                                            std::size_t& work) const;

 private:
  /// kShuffleStrings strings of like length, padded in front and interleaved.
  struct Block {
    std::size_t first_step = 0;
    std::size_t steps = 0;
    std::size_t first_string = 0;
    std::size_t strings = 0;
  };

  [[nodiscard]] std::vector<std::uint32_t> count_ends(const Table& table,
                                                      const SymbolClasses& classes,
                                                      std::size_t stride, std::size_t& work) const;
  /// As the counts, if the strings were uniform among all of their length.
  [[nodiscard]] std::vector<double> expected_ends(const SymbolClasses& classes) const;
  [[nodiscard]] double log_odds_of_strings(const SymbolClasses& classes,
                                           std::span<const std::uint32_t> counts) const;

  std::size_t classes_;
  std::size_t symbols_;
  std::vector<Block> blocks_;
  std::vector<Symbol> steps_;  ///< The symbol after the alphabet's last pads.
  std::vector<std::uint8_t> byte_steps_;
  std::vector<std::uint16_t> labels_;      ///< In the order of the blocks.
  std::vector<double> strings_of_length_;  ///< As [length][class].
};

}  // namespace nerode::grow
