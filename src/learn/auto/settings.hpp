#pragma once

#include <cstddef>

namespace nerode {

/// Chosen on generated Abbadingo problems with and without wrong labels, 30 MLRegTest targets, the
/// first two of each five of StaMinA's training sets, and FLaRe's languages.
struct AutoSettings {
  /// The effort for each second of a time limit, which leaves room for a slower machine.
  double effort_a_second = 0.85;
  /// With no limit, a sample of fewer strings gets less than the usual effort, by their square.
  double strings_for_full_effort = 300;
  double least_effort = 0.2;
  /// The searches take a random part of a sample with more symbols for each second of effort.
  double symbols_a_second = 200'000;
  /// Shares of the effort: for the first look of each search, for `walks` to take in the strings
  /// that were held out, for the shortest later turn, and for the greedy learners at most.
  double first_look = 0.05;
  double last_look = 0.25;
  double turn = 0.15;
  double greedy_share = 0.25;
  /// The effort to tidy a sure automaton of short strings, beside half of what it took.
  double tidying_effort = 0.02;
  /// A greedy learner gives up after so many polls of its context, and one more for so many
  /// symbols.
  std::size_t greedy_polls = 1900;
  std::size_t symbols_a_poll = 60;
  double polls_a_second = 10'000;
  /// Up to this many strings, the smallest automaton stands unless another is shorter by so many
  /// nats.
  std::size_t few_strings = 200;
  double nats_to_overrule = 6;
  /// The beam helps where the strings are too few for a target of about a hundred states. With a
  /// large effort it also takes larger targets: so many strings for each second.
  std::size_t most_strings_for_beam = 4000;
  double beam_strings_a_second = 60;
  double beam_share = 0.9;
  double consensus_margin = 0.1;  ///< The beam's result may be longer by this share.
  /// Estimated errors: so few that they leave no doubt; and as shares of the baseline's, so few
  /// that a search has a lead, and so many that nothing was found.
  double sure_errors = 0.002;
  double leading_errors = 0.65;
  double useless_errors = 0.9;
  double few_errors = 0.05;  ///< With these, `grow` on long strings and the beam have no rival.
  /// Strings are long if they leave the rest of the sample's prefixes after less than this share of
  /// their symbols.
  double shared_share = 0.45;
  std::size_t fewest_strings_to_hold_out = 20;
  std::size_t most_strings_to_retest = 600;
  /// `walks` is gaining while its automaton shrinks to this share of its length.
  double gaining_share = 0.9;
  /// Strings may be runs if their lengths deviate by this share of their mean. `walks` may then
  /// take this share of the effort before it shows any gain.
  double spread_of_runs = 0.25;
  double share_for_runs = 0.4;
  /// On runs, the learners from labels get no more turns with this many times the errors of
  /// `walks`.
  double hopeless_lag = 3;
  double same_length = 2;  ///< In nats.
  std::size_t memorising_states = 10;
};
inline constexpr AutoSettings kAuto;

}  // namespace nerode
