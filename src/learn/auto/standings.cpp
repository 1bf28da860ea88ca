#include "learn/auto/standings.hpp"

#include <algorithm>
#include <cmath>

#include "learn/auto/settings.hpp"

namespace nerode {

Standings::Standings(const Sample& sample) : sample_(sample) {
  Dfa majority = baseline_automaton(sample);
  baseline_ = explanation(majority, sample);
  entries_.push_back({"majority", std::move(majority), baseline_.length(), baseline_.errors});
}

Standings::Entry Standings::judged(std::string_view method, Dfa dfa) const {
  const Explanation own = explanation(dfa, sample_);
  return {method, std::move(dfa), own.length(),
          1 - accuracy_by_length(own, baseline_, sample_.labelling().size())};
}

const Standings::Entry& Standings::enter(std::string_view method, Dfa dfa) {
  auto own = std::ranges::find(entries_, method, &Entry::method);
  if (own == entries_.end()) own = entries_.emplace(own);
  *own = judged(method, std::move(dfa));
  compare_walks();
  return *own;
}

const Standings::Entry& Standings::enter_walks(Dfa dfa, const HeldOut& held_out) {
  const Tally tally = score(held_out.test, dfa.classify(held_out.test)).strings;
  walks_ = judged("walks", std::move(dfa));
  walks_->errors = 1 - accuracy_from(tally);
  held_out_ = &held_out;
  compare_walks();
  return *walks_;
}

void Standings::compare_walks() {
  if (!walks_) return;
  const Entry& rival = shortest();
  const auto has_benefit_of_doubt = [&] {
    const double doubt =
        2 * std::sqrt(walks_->errors / static_cast<double>(held_out_->test.size()));
    return walks_->errors - doubt < rival.errors &&
           log_chance_of_held_out_runs(walks_->dfa, *held_out_) >
               log_chance_of_held_out_runs(rival.dfa, *held_out_) + kAuto.nats_to_overrule;
  };
  walks_ahead_ = has_lead(*walks_) && (walks_->errors < rival.errors || has_benefit_of_doubt());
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
  const bool smallest_stands =
      smallest_ &&
      (!has_lead(shortest()) || shortest().length > smallest_->length - kAuto.nats_to_overrule);
  const Entry* winner = smallest_stands ? &*smallest_ : &leader();
  const bool nothing = winner->errors > kAuto.useless_errors * baseline_.errors;
  if (nothing && winner->dfa.states() >= kAuto.memorising_states) winner = &entries_.front();
  return {{winner->dfa, stopped}, winner->method, 1 - winner->errors, nothing && !stopped};
}

}  // namespace nerode
