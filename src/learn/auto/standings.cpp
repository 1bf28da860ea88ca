#include "learn/auto/standings.hpp"

#include <algorithm>
#include <cmath>

#include "learn/auto/settings.hpp"
#include "nerode/automata/counts.hpp"

namespace nerode {

Standings::Standings(const Sample& sample, const HeldOut& held_out)
    : sample_(sample), held_out_(held_out) {
  Dfa majority = baseline_automaton(sample);
  baseline_ = explanation(majority, sample);
  entries_.push_back({"majority", std::move(majority), baseline_.length(), baseline_.errors});
}

Standings::Entry Standings::judged(std::string_view method, Dfa dfa) const {
  const Explanation own = explanation(dfa, sample_);
  return {method, std::move(dfa), own.length(),
          1 - accuracy_by_length(own, baseline_, sample_.labelling().size())};
}

const Standings::Entry& Standings::enter(std::string_view method, Dfa dfa, bool held_out) {
  auto own = std::ranges::find(entries_, method, &Entry::method);
  if (own == entries_.end()) own = entries_.emplace(own);
  *own = judged(method, std::move(dfa));
  own->held_out = held_out;
  if (held_out) own->errors = std::max(own->errors, 1 - tally_of(own->dfa, held_out_.test).share());
  compare_walks();
  return *own;
}

const Standings::Entry& Standings::enter_walks(Dfa dfa) {
  walks_ = judged("walks", std::move(dfa));
  walks_->held_out = true;
  walks_runs_ = log_chance_of_held_out_runs(walks_->dfa, held_out_);
  retest_walks(tally_of(walks_->dfa, held_out_.test));
  return *walks_;
}

void Standings::retest_walks(Tally tally) {
  walks_->errors = 1 - accuracy_from(tally);
  walks_tests_ = tally.total;
  compare_walks();
}

void Standings::update_leader(Dfa dfa) {
  const std::string_view method = leader().method;
  (walks_ahead_ ? *walks_ : *std::ranges::find(entries_, method, &Entry::method)).dfa =
      std::move(dfa);
}

void Standings::compare_walks() {
  if (!walks_) return;
  const Entry& rival = shortest();
  const double doubt = 2 * std::sqrt(walks_->errors / static_cast<double>(walks_tests_));
  const auto has_benefit_of_doubt = [&] {
    return walks_->errors - doubt < rival.errors &&
           walks_runs_ > log_chance_of_held_out_runs(rival.dfa, held_out_) + kAuto.nats_to_overrule;
  };
  walks_ahead_ = (has_lead(*walks_) || walks_->errors + doubt < baseline_.errors) &&
                 (walks_->errors < rival.errors || has_benefit_of_doubt());
}

const Standings::Entry& Standings::shortest() const {
  const double least = std::ranges::min_element(entries_, {}, &Entry::length)->length;
  return *std::ranges::find_if(
      entries_, [&](const Entry& one) { return one.length < least + kAuto.same_length; });
}

bool Standings::has_lead(const Entry& entry) const {
  return entry.errors < kAuto.leading_errors * baseline_.errors;
}

bool Standings::is_sure() const {
  return leader().errors < kAuto.sure_errors && has_lead(leader());
}

Choice Standings::choice(bool stopped) const {
  const bool favourite_stands =
      favourite_ && (!has_lead(shortest()) || shortest().length > favourite_->length);
  const Entry* winner = favourite_stands ? &*favourite_ : &leader();
  const bool nothing = winner->errors > kAuto.useless_errors * baseline_.errors;
  if (nothing && winner->dfa.states() >= kAuto.memorising_states) winner = &entries_.front();
  return {{winner->dfa, stopped}, winner->method, 1 - winner->errors, nothing && !stopped};
}

}  // namespace nerode
