#pragma once

#include <cmath>
#include <vector>

#include "grow/table.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::grow {

struct Candidate {
  Table table;
  std::vector<std::uint32_t> counts =
      {};                    ///< Of the strings that end in a state, as [state][class].
  double score = -HUGE_VAL;  ///< The log of the prior times the likelihood.
};

/// What the likelihood explains.
enum class Explains {
  labels,   ///< Each state has unknown chances of the classes, from a Dirichlet distribution.
  strings,  ///< Also the strings, as uniform among those of their class and length.
};

/// Scores automata on one sample, all of whose strings have labels. Many threads may use it at
/// once.
class Scorer {
 public:
  explicit Scorer(const Sample& sample);

  [[nodiscard]] std::size_t classes() const { return classes_; }
  /// Of the trimmed table. Adds about the nanoseconds that it takes to `work`, the same on any
  /// machine.
  [[nodiscard]] Candidate scored(const Table& table, Explains explains, std::size_t& work) const;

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
                                                      bool by_shuffles) const;
  [[nodiscard]] double log_chance_of_labels(std::span<const std::uint32_t> counts) const;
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
