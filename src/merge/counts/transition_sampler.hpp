#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "merge/counts/skeleton.hpp"
#include "nerode/core/random.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::merge {

/// Gibbs sampling of the rare transitions of a complete automaton, under a likelihood of labels and
/// a uniform prior. It keeps references to the sample and the likelihood.
template <typename Likelihood>
class TransitionSampler {
 public:
  /// A transition is rare if it has at most `most_uses` in `start`.
  TransitionSampler(Skeleton start, std::uint32_t most_uses, const Sample& sample,
                    const Likelihood& likelihood)
      : table_(std::move(start)),
        likelihood_(likelihood),
        settled_(table_.states()),
        users_(table_.next.size()) {
    for (std::size_t place = 0; place < table_.next.size(); ++place) {
      if (table_.uses[place] <= most_uses) rare_.push_back(place);
    }
    for (std::size_t row = 0; row < sample.size(); ++row) {
      if (sample.labels()[row] == Label::unknown) continue;
      Tail tail{sample[row], 0, sample.labels()[row],
                static_cast<std::uint32_t>(std::lround(sample.weight(row)))};
      for (; !tail.rest.empty() && table_.uses[place_of(tail.from, tail.rest[0])] > most_uses;
           tail.rest = tail.rest.subspan(1))
        tail.from = table_.next[place_of(tail.from, tail.rest[0])];
      if (tail.rest.empty()) {
        likelihood_.add_label(settled_[tail.from], tail.label, tail.times);
      } else {
        tails_.push_back(tail);
      }
    }
    retrace();
  }

  /// In steps of strings, and in states scored.
  [[nodiscard]] std::size_t work() const { return work_; }
  [[nodiscard]] const std::vector<std::size_t>& rare() const { return rare_; }

  /// It lacks the transitions that no string takes.
  [[nodiscard]] std::vector<State> transitions() const {
    std::vector<State> next = table_.next;
    for (const std::size_t place : rare_) {
      if (users_[place].empty()) next[place] = kNoState;
    }
    return next;
  }

  /// Draws the target of one rare transition, given all the others.
  void redraw(std::size_t place, Random& random) {
    State& target = table_.next[place];
    if (users_[place].empty()) {
      target = static_cast<State>(random.below(table_.states()));
      return;
    }
    const State before = target;
    const std::vector<Counts> others = counts_without(users_[place]);
    std::vector<Counts> counts;
    std::pair<double, State> best{-HUGE_VAL, before};
    for (target = 0; target < table_.states(); ++target) {
      counts = others;
      for (const User& user : users_[place]) {
        const Tail& tail = tails_[user.tail];
        likelihood_.add_label(counts[end_of(target, user.rest)], tail.label, tail.times);
      }
      // With Gumbel's noise, the highest score is a draw.
      double score = -std::log(-std::log1p(-random.uniform()));
      for (const Counts& of_state : counts) score += likelihood_.state(of_state);
      best = std::max(best, {score, target});
      work_ += counts.size();
    }
    target = best.second;
    if (target != before) retrace();
  }

 private:
  using Counts = Likelihood::Counts;

  /// A string from its first rare transition on.
  struct Tail {
    Word rest;
    State from;
    Label label;
    std::uint32_t times;
    State end = 0;
  };
  struct User {
    std::size_t tail;
    Word rest;  ///< After its first use of the transition.
  };

  [[nodiscard]] std::size_t place_of(State state, Symbol symbol) const {
    return state * table_.symbols + symbol;
  }

  State end_of(State state, Word word) {
    for (const Symbol symbol : word) state = table_.next[place_of(state, symbol)];
    work_ += word.size() + 1;
    return state;
  }

  void retrace() {
    for (std::vector<User>& users : users_) users.clear();
    for (std::size_t number = 0; number < tails_.size(); ++number) {
      Tail& tail = tails_[number];
      tail.end = tail.from;
      for (Word rest = tail.rest; !rest.empty(); rest = rest.subspan(1)) {
        const std::size_t place = place_of(tail.end, rest[0]);
        if (users_[place].empty() || users_[place].back().tail != number)
          users_[place].push_back({number, rest.subspan(1)});
        tail.end = table_.next[place];
      }
      work_ += 2 * tail.rest.size();
    }
  }

  std::vector<Counts> counts_without(std::span<const User> users) {
    std::vector<Counts> counts = settled_;
    for (std::size_t number = 0; number < tails_.size(); ++number) {
      if (!users.empty() && users[0].tail == number) {
        users = users.subspan(1);
      } else {
        likelihood_.add_label(counts[tails_[number].end], tails_[number].label,
                              tails_[number].times);
      }
    }
    work_ += tails_.size();
    return counts;
  }

  Skeleton table_;
  const Likelihood& likelihood_;
  std::vector<std::size_t> rare_;
  std::vector<Counts> settled_;  ///< Of the strings that take no rare transition.
  std::vector<Tail> tails_;
  std::vector<std::vector<User>> users_;  ///< For each transition, in the order of the tails.
  std::size_t work_ = 0;
};

}  // namespace nerode::merge
