#include "learn/auto/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/teamwork.hpp"
#include "grow/class_share.hpp"
#include "learn/auto/settings.hpp"
#include "learn/auto/standings.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/grow/grow.hpp"
#include "nerode/merge/beam.hpp"
#include "nerode/merge/counts.hpp"
#include "nerode/merge/edsm.hpp"
#include "nerode/merge/exact.hpp"
#include "nerode/merge/rpni.hpp"

namespace nerode {
namespace {

bool has_long_strings(const Sample& sample) {
  std::vector<Word> words(sample.size());
  for (std::size_t row = 0; row < sample.size(); ++row) words[row] = sample[row];
  std::ranges::sort(words, std::ranges::lexicographical_compare);
  double shared = 0;
  for (std::size_t row = 1; row < words.size(); ++row)
    shared += static_cast<double>(std::ranges::mismatch(words[row], words[row - 1]).in1 -
                                  words[row].begin());
  return shared < kAuto.shared_share * static_cast<double>(sample.strings().symbols().size());
}

double spread_of_lengths(const Sample& sample) {
  const auto strings = static_cast<double>(sample.size());
  const double mean = static_cast<double>(sample.strings().symbols().size()) / strings;
  double squares = 0;
  for (std::size_t row = 0; row < sample.size(); ++row)
    squares += std::pow(static_cast<double>(sample[row].size()) - mean, 2);
  return std::sqrt(squares / strings) / mean;
}

class Contest {
 public:
  Contest(const Sample& sample, const Sample& repeated, double effort,
          const PosteriorOptions& options, const Context& context)
      : sample_(sample),
        repeated_(repeated),
        options_(options),
        context_(context),
        effort_(effort),
        standings_(sample, held_out_) {
    searching_.keep_best = [this](const Dfa& dfa) { keep_on_disk(standings_.judged("", dfa)); };
  }

  Choice run(bool consistent) {
    if (options_.start) enter("an earlier run", *options_.start);
    if (consistent && sample_.size() <= kAuto.few_strings) try_exact_search();
    part_ = random_part(
        sample_, static_cast<std::size_t>(kAuto.symbols_a_second * std::max(effort_, kUsualEffort)),
        context_.seed);
    if (consistent && !stopped()) {
      // More strings help the greedy learners only if they fill the prefix tree.
      const bool sparse = part_.size() < sample_.size() && has_long_strings(sample_);
      try_greedy_learners(sparse ? part_ : sample_);
    }
    if (!stopped()) line_up(consistent);
    if (all_hold_out_ && has_lead() && part_.size() == sample_.size()) {
      greedy_of_all_ = standings_.leader().dfa;
      try_greedy_learners(held_out_.training);
    }
    take_first_looks();
    if (!stopped()) search_runs();
    if (!stopped() && beam_could_help() && beam_settles_it()) return standings_.choice(false);
    while (!stopped() && take_a_turn()) {
    }
    if (!stopped() && needs_retest()) retest_walks();
    if (standings_.leader().held_out && !stopped()) take_in_held_out_strings();
    if (!stopped() && may_have_wrong_labels()) {
      standings_.update_leader(noisy_consensus(standings_.leader().dfa, sample_,
                                               {options_.max_states, effort_}, searching_));
    }
    return standings_.choice(stopped());
  }

 private:
  struct Contender {
    std::string_view method;
    std::unique_ptr<Search> search = {};
    bool gaining = false;  ///< In its last turn.
    bool done = false;

    [[nodiscard]] bool is_walks() const { return method == "walks"; }
  };
  using Learner = Learned (*)(const Sample&, const Context&);

  bool stopped() { return stopped_ = stopped_ || anyone(context_.team, context_.should_stop()); }
  [[nodiscard]] bool is_small_enough(const Dfa& dfa) const {
    return dfa.states() <= options_.max_states.value_or(SIZE_MAX);
  }
  [[nodiscard]] bool has_lead() const { return standings_.has_lead(standings_.leader()); }

  void enter(std::string_view method, Dfa dfa, bool held_out = false) {
    if (is_small_enough(dfa)) report(standings_.enter(method, std::move(dfa), held_out));
  }

  /// A run that is over at once leaves no trace.
  void report(const Standings::Entry& entry) {
    if (context_.team.rank != 0 || spent_ < kAuto.least_effort) return;
    context_.inform(fmt::format("{}: {} states, and an estimated accuracy of {:.3f}", entry.method,
                                entry.dfa.states(), 1 - entry.errors));
    keep_on_disk(standings_.leader());
  }

  void keep_on_disk(const Standings::Entry& entry) {
    if (entry.errors >= kept_errors_) return;
    kept_errors_ = entry.errors;
    context_.keep(entry.dfa);
  }

  /// On one thread, the polls of a context measure a learner's work alike on any machine.
  Learned within_polls(Learner learn, const Sample& sample, std::size_t most) {
    std::size_t polls = 0;
    Context counting;
    counting.seed = context_.seed;
    counting.inform = context_.inform;
    counting.stop_requested = [&] { return ++polls > most || context_.should_stop(); };
    Learned learned = learn(sample, counting);
    spent_ = std::min(spent_ + static_cast<double>(std::min(polls, most)) / kAuto.polls_a_second,
                      kAuto.greedy_share * effort_);
    return learned;
  }

  void try_exact_search() {
    const bool binary = sample_.labelling().binary();
    const auto learn = binary ? exact_walk : exact;
    Learned learned = within_polls(learn, sample_, kAuto.greedy_polls);
    // `exact_walk` may take two states more than the smallest, and a dead one.
    if (stopped() || learned.lower_bound + 3 < learned.dfa.states() ||
        !is_small_enough(learned.dfa))
      return;
    Standings::Entry own =
        standings_.judged(binary ? "exact-walk" : "exact", std::move(learned.dfa));
    own.errors =
        1 - accuracy_from(tally_by_folds(sample_, context_.seed, [&](const Sample& training) {
          return within_polls(learn, training, kAuto.greedy_polls / 10).dfa;
        }));
    // A few strings shorten nothing, so their smallest automaton stands unless another clearly
    // does.
    if (!stopped()) standings_.favour(std::move(own), kAuto.nats_to_overrule);
  }

  void try_greedy_learners(const Sample& strings) {
    std::size_t polls =
        kAuto.greedy_polls + strings.strings().symbols().size() / kAuto.symbols_a_poll;
    if (std::isfinite(context_.time_limit))  // Half of it stays for the searches.
      polls = std::min(polls, static_cast<std::size_t>(effort_ / 2 * kAuto.polls_a_second));
    const auto try_one = [&](std::string_view method, Learner learn, std::size_t most) {
      if (standings_.is_sure() || stopped()) return false;
      Learned learned = within_polls(learn, strings, most);
      if (stopped() || learned.timed_out) return false;
      enter(method, std::move(learned.dfa), &strings == &held_out_.training);
      return true;
    };
    edsm_ended_ = try_one("edsm", edsm, polls);
    try_one("rpni", rpni, polls / 4);
  }

  /// The search that suits the strings comes first.
  void line_up(bool consistent) {
    const Sample probe =
        random_part(part_, static_cast<std::size_t>(kAuto.symbols_a_second * 2), context_.seed);
    long_strings_ = has_long_strings(probe);
    uniform_ = grow::may_be_uniform(probe);
    may_be_runs_ = !uniform_ || spread_of_lengths(probe) > kAuto.spread_of_runs;
    contenders_.push_back({long_strings_ ? "grow" : "noisy"});
    if (consistent && !standings_.has_favourite() &&
        part_.size() >= kAuto.fewest_strings_to_hold_out) {
      contenders_.push_back({"walks"});
      held_out_ = hold_out(part_, 0, kFolds, context_.seed);
      all_hold_out_ = may_be_runs_ && !standings_.is_sure();
    }
    contenders_.push_back({long_strings_ ? "noisy" : "grow"});
  }

  void take_first_looks() {
    for (Contender& contender : contenders_) {
      if (stopped()) return;
      const bool first = &contender == contenders_.data();
      if (first && standings_.is_sure()) {
        // It may still spend states on a few wrong labels, or on chance.
        advance(contender,
                spent_ / 2 + (long_strings_ ? kAuto.least_effort : kAuto.tidying_effort));
        contender.done = true;
      } else if (first || deserves_a_look(contender)) {
        advance(contender, kAuto.first_look * effort_);
      }
    }
  }

  /// Labels leave open what the runs may settle, as the depth of a nesting.
  [[nodiscard]] bool runs_could_help() const {
    return !uniform_ || (long_strings_ && standings_.leader().errors > kAuto.sure_errors / 4);
  }

  [[nodiscard]] bool deserves_a_look(const Contender& contender) const {
    if (standings_.is_sure()) return contender.is_walks() && runs_could_help();
    if (contender.is_walks() || !long_strings_ || !has_lead()) return true;
    // `noisy` would only drop what `grow` has learned from the strings themselves.
    return part_.size() <= kAuto.most_strings_for_beam &&
           (may_be_runs_ || standings_.leader().errors > kAuto.few_errors);
  }

  /// On few symbols, `walks` may need many starts before it beats chance, or one from the labels.
  void search_runs() {
    const auto runs = std::ranges::find_if(contenders_, &Contender::is_walks);
    if (runs == contenders_.end() || !runs->search || !may_be_runs_ || standings_.is_sure() ||
        standings_.walks_ahead())
      return;
    if (has_lead()) runs->search->suggest(standings_.leader().dfa);
    advance(*runs, std::min(kAuto.share_for_runs * effort_, effort_ - spent_));
  }

  /// A tenth of a small sample cannot tell a fair automaton from chance.
  [[nodiscard]] bool needs_retest() const {
    return may_be_runs_ && !has_lead() && part_.size() <= kAuto.most_strings_to_retest &&
           standings_.walks() && standings_.walks()->errors < standings_.shortest().errors;
  }

  void retest_walks() {
    const Context silent = without_news(context_);
    const Tally tally = tally_by_folds(part_, context_.seed, [&](const Sample& training) {
      const auto search = walk_search(training, repeated_, {}, silent);
      search->advance(kAuto.last_look * effort_ / kFolds);
      spent_ += search->spent();
      return search->best().value_or(baseline_automaton(training));
    });
    if (!stopped()) standings_.retest_walks(tally);
  }

  [[nodiscard]] bool beam_could_help() const {
    const std::size_t most_strings =
        std::max(kAuto.most_strings_for_beam,
                 static_cast<std::size_t>(std::min(kAuto.beam_strings_a_second * effort_, 1e9)));
    return edsm_ended_ && !long_strings_ && sample_.size() <= most_strings &&
           !standings_.is_sure() && !standings_.walks_ahead() &&
           (!contenders_[0].done || !has_lead() || wants_consensus());
  }

  /// On runs and on long strings, errors are more often the automaton's own.
  [[nodiscard]] bool may_have_wrong_labels() const {
    return !may_be_runs_ && !long_strings_ && has_lead() && !standings_.walks_ahead();
  }

  /// On clean labels, the beam's consensus of likely automata does better on new strings than the
  /// shortest of them.
  [[nodiscard]] bool wants_consensus() const {
    return !may_be_runs_ && !standings_.has_favourite() &&
           tally_of(standings_.shortest().dfa, sample_).share() == 1;
  }

  bool beam_settles_it() {
    const double effort =
        (has_lead() ? kAuto.first_look : kAuto.beam_share) * std::max(effort_ - spent_, 0.0);
    Context counting = searching_;
    counting.count_effort = [this](double more) {
      spent_ += more;
      context_.count_effort(more);
    };
    Learned learned = beam(sample_, {.effort = effort}, counting);
    if (stopped() || !learned.consistent || !is_small_enough(learned.dfa)) return false;
    const Standings::Entry& own = standings_.enter("beam", std::move(learned.dfa), false);
    report(own);
    const double margin = kAuto.consensus_margin * own.length;
    const bool settled = standings_.has_lead(own) && own.errors < kAuto.few_errors &&
                         own.length - margin < standings_.shortest().length && wants_consensus();
    if (settled) standings_.favour(own, margin);
    return settled;
  }

  /// False when searching on is unlikely to pay.
  bool take_a_turn() {
    const double last_looks = needs_retest() ? 1.5 : standings_.leader().held_out ? 1 : 0;
    const double kept =
        last_looks * kAuto.last_look + (may_have_wrong_labels() ? kConsensusShare : 0);
    const double left = effort_ - spent_ - kept * effort_;
    Contender* const next = next_contender();
    if (next == nullptr || left < kAuto.first_look * effort_ / 2) return false;
    // Turns must grow as the beams do.
    const double turn =
        std::max(kAuto.turn * effort_, next->search ? 3 * next->search->spent() : 0);
    const double before = spent_;
    advance(*next, has_lead() || next->gaining ? std::min(left, turn) : left);
    next->done = next->done || spent_ == before;
    return true;
  }

  /// The search with the best automaton while it gains, then any other that gains, and then the
  /// first again. With no lead, the one that suits the strings.
  Contender* next_contender() {
    const auto first_open = [&](const auto& test) -> Contender* {
      const auto one = std::ranges::find_if(
          contenders_, [&](const Contender& own) { return !own.done && test(own); });
      return one == contenders_.end() ? nullptr : &*one;
    };
    const bool sure = standings_.is_sure();
    const bool labels_lost =
        standings_.walks_ahead() && !uniform_ &&
        standings_.shortest().errors > kAuto.hopeless_lag * standings_.leader().errors;
    Contender* const rival = first_open([&](const Contender& one) {
      return one.gaining && (one.is_walks() ? !sure || runs_could_help() : !sure && !labels_lost);
    });
    if (!has_lead())
      return rival != nullptr ? rival
                              : first_open([](const Contender& one) { return !one.is_walks(); });
    Contender* const leader =
        first_open([&](const Contender& one) { return one.method == standings_.leader().method; });
    if (rival != nullptr && (leader == nullptr || !leader->gaining)) return rival;
    return sure && standings_.walks_ahead() ? nullptr : leader;
  }

  void advance(Contender& contender, double effort) {
    if (!contender.search) contender.search = search_for(contender);
    Search& search = *contender.search;
    const double before = search.spent();
    contender.done = search.advance(before + effort) != Search::Status::paused;
    spent_ += search.spent() - before;
    std::optional<Dfa> dfa = search.best();
    if (!dfa || !is_small_enough(*dfa)) {
      contender.gaining = !dfa && !uniform_;
    } else if (contender.is_walks()) {
      const double to_beat =
          standings_.walks() ? kAuto.gaining_share * standings_.walks()->length : HUGE_VAL;
      const Standings::Entry& own = standings_.enter_walks(std::move(*dfa));
      contender.gaining = own.length < to_beat && (standings_.has_lead(own) || !uniform_);
      report(own);
    } else {
      if (part_.size() < sample_.size() && !all_hold_out_) {
        label_states_by_vote(*dfa, sample_, commonest_label(sample_));
        dfa = minimise(*dfa);
      }
      const double to_beat = standings_.shortest().length - kAuto.same_length;
      enter(contender.method, std::move(*dfa), all_hold_out_);
      contender.gaining =
          standings_.shortest().length < to_beat && standings_.has_lead(standings_.shortest());
    }
  }

  std::unique_ptr<Search> search_by(std::string_view method, const Sample& strings,
                                    std::optional<Dfa> start) {
    const PosteriorOptions own{.max_states = options_.max_states, .start = std::move(start)};
    if (method == "walks") return walk_search(strings, repeated_, own, searching_);
    return (method == "grow" ? growth : noisy_search)(strings, own, searching_);
  }

  std::unique_ptr<Search> search_for(const Contender& contender) {
    if (contender.is_walks()) return search_by("walks", held_out_.training, options_.start);
    const Standings::Entry& shortest = standings_.shortest();
    return search_by(contender.method, all_hold_out_ ? held_out_.training : part_,
                     standings_.has_lead(shortest) ? shortest.dfa : options_.start);
  }

  void take_in_held_out_strings() {
    if (!std::ranges::contains(contenders_, standings_.leader().method, &Contender::method))
      return standings_.update_leader(std::move(greedy_of_all_));
    contenders_.clear();
    const auto search = search_by(standings_.leader().method, part_, standings_.leader().dfa);
    search->advance(standings_.is_sure() ? kAuto.first_look * effort_
                                         : std::max(kAuto.last_look * effort_, effort_ - spent_));
    if (std::optional<Dfa> dfa = search->best(); !stopped() && dfa && is_small_enough(*dfa))
      standings_.update_leader(std::move(*dfa));
  }

  const Sample& sample_;
  const Sample& repeated_;
  const PosteriorOptions& options_;
  const Context& context_;
  Context searching_ = context_;
  double effort_;
  Sample part_;  ///< What the searches get.
  HeldOut held_out_;
  Dfa greedy_of_all_;
  Standings standings_;
  std::vector<Contender> contenders_;
  double spent_ = 0;
  double kept_errors_ = 1;
  bool long_strings_ = false;
  bool uniform_ = true;
  bool may_be_runs_ = false;
  /// Runs take many transitions rarely, which the length of a description does not show.
  bool all_hold_out_ = false;
  bool edsm_ended_ = false;
  bool stopped_ = false;
};

}  // namespace

Choice run_contest(const Sample& sample, const Sample& repeated, bool consistent, double effort,
                   const PosteriorOptions& options, const Context& context) {
  return Contest(sample, repeated, effort, options, context).run(consistent);
}

}  // namespace nerode
