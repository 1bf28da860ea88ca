#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "learn/auto/estimate.hpp"
#include "nerode/learn/auto.hpp"

namespace nerode {

/// The automata that the learners have found for one sample, and which of them is ahead.
class Standings {
 public:
  struct Entry {
    std::string_view method;
    Dfa dfa;
    double length = 0;      ///< Of its description and the labels.
    double errors = 0;      ///< To expect on new strings.
    bool held_out = false;  ///< Whether its learner has yet to see the held-out strings.
  };

  /// Keeps references. Strings may be held out later.
  Standings(const Sample& sample, const HeldOut& held_out);

  [[nodiscard]] Entry judged(std::string_view method, Dfa dfa) const;
  /// It replaces the method's earlier entry, since a search knows best which of its own is better.
  /// If it has not seen the held-out strings, its estimate is no better than it does on them.
  const Entry& enter(std::string_view method, Dfa dfa, bool held_out);
  /// The prior of `walks` is in the runs, so the length of the labels would say too little for it.
  /// It is judged on held-out strings. They are few, so it has the benefit of the
  /// doubt against an automaton that predicts the strings themselves worse.
  const Entry& enter_walks(Dfa dfa);
  /// With how the method did on more held-out strings.
  void retest_walks(Tally tally);
  /// The same automaton, once it has taken in the held-out strings.
  void update_leader(Dfa dfa);
  /// It stands unless another is shorter by so many nats.
  void favour(Entry entry, double nats) {
    favourite_ = std::move(entry);
    favourite_->length -= nats;
  }

  /// Of those that are about as short, the first.
  [[nodiscard]] const Entry& shortest() const;
  [[nodiscard]] const std::optional<Entry>& walks() const { return walks_; }
  [[nodiscard]] bool has_favourite() const { return favourite_.has_value(); }
  [[nodiscard]] const Entry& leader() const { return walks_ahead_ ? *walks_ : shortest(); }
  [[nodiscard]] bool walks_ahead() const { return walks_ahead_; }
  /// Whether it is well past the baseline.
  [[nodiscard]] bool has_lead(const Entry& entry) const;
  [[nodiscard]] bool is_sure() const;

  [[nodiscard]] Choice choice(bool stopped) const;

 private:
  void compare_walks();

  const Sample& sample_;
  const HeldOut& held_out_;
  Explanation baseline_;
  std::vector<Entry> entries_;
  std::optional<Entry> favourite_;
  std::optional<Entry> walks_;
  double walks_runs_ = 0;  ///< Its log chance of the held-out runs.
  std::size_t walks_tests_ = 0;
  bool walks_ahead_ = false;
};

}  // namespace nerode
