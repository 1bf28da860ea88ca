#pragma once

#include <array>
#include <cstddef>

namespace nerode::merge {

/// Chosen on generated Abbadingo problems that are too sparse for EDSM.
struct BeamSettings {
  // Widening.
  std::size_t widening = 3;
  /// Where EDSM fails, it ends with three or four times the target's states.
  double fewest_states_by_edsm = 0.25;
  /// Chance does not give a score of this many bits.
  double worth_repair = 12;
  /// Each trial of a repair is a narrow search: about the beam's width to this power.
  double trial_width_power = 0.33;
  /// A hypothesis that leaves at most this share of the labels to guesses is the target,
  double found_share = 0.01;
  /// and one that leaves at most this share holds its core.
  double core_share = 0.1;
  /// A pass this wide tells a resumed search what a width costs.
  std::size_t probe_width = 9;

  // Work, fitted to the nanoseconds of passes and repairs on 300 to 11,000 strings.
  double work_a_second = 1e9;
  std::size_t work_a_hypothesis = 8000;
  std::size_t work_a_merge = 80;
  std::size_t work_a_label = 5;  ///< That a merge moves.
  std::size_t work_a_pair_of_reds = 50;

  // One pass.
  /// A hypothesis is hopeless at odds of one in the width, less this many bits.
  double reach = 6;
  /// A hypothesis with this score has found part of the target, and the rest comes easily.
  double found_score = 100;
  /// The peak is past when the score has fallen by the peak's height, but within these bounds.
  double shortest_fall = 12;
  double longest_fall = 30;

  // Branching.
  /// Lighter blue states hold too few labels to pay for their folds.
  std::size_t rows = 12;
  /// A merge with these odds, in bits, goes before the heaviest blue state.
  float compelling_gain = 3;

  // Repair.
  /// Trials are judged this many at a time, however many threads there are.
  std::size_t trial_batch = 16;
  /// A trial must gain this many bits to count.
  double real_gain = 5;
  /// Without one merge, the decisions are kept until they have gained this many bits more: enough
  /// to set the search on its way, and too early for the merge to have done much harm.
  double head_start = 30;
  /// A merge's support is its evidence for each label that it moved. Each of these gives a trial
  /// without all merges that have less.
  std::array<float, 5> support_levels{0.05F, 0.1F, 0.2F, 0.4F, 0.6F};
  float ample_support = 0.8F;

  // Consensus.
  std::size_t draws = 32;
  std::size_t draw_width = 8;
  /// The draws keep the decisions up to the last that gained this many bits.
  double sure_gain = 20;
};
inline constexpr BeamSettings kBeamSettings;

}  // namespace nerode::merge
