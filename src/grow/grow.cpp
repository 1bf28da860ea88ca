#include "nerode/grow/grow.hpp"

#include <fmt/format.h>

#include <deque>
#include <numeric>

#include "core/progress_timer.hpp"
#include "core/teamwork.hpp"
#include "grow/class_share.hpp"
#include "grow/moves.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::grow {
namespace {

/// Chosen on 30 of MLRegTest's targets and 20 random automata. Work is as Scorer counts it.
struct GrowSettings {
  double work_a_second = 1e9;
  /// The chains compare their automata after this much each.
  std::size_t round_work = 1'000'000'000;
  /// A chain is stuck after so many changes that gain less than a nat.
  std::size_t patience = 150;
  double temperature = 2;
  /// The search runs on a random part of a sample with more symbols than this.
  std::size_t most_symbols = 600'000;
  /// The pricing of redirections holds so many sums at most, which limits the states on a huge
  /// alphabet.
  double most_sums = 1 << 24;
  /// The strings' own likelihood is believed while it asks for at most this many times the
  /// description.
  double believable_growth = 10;
  /// It may also make one error more in so many strings.
  std::size_t strings_a_spare_error = 1000;
};
constexpr GrowSettings kGrowSettings;

/// Two chains of changes, one for each likelihood. Each goes on from the other's automaton if that
/// suits it better, and when both are stuck they start anew from one state. Spare threads and ranks
/// work ahead on the later starts, which changes no result.
class Growth : public Search {
 public:
  Growth(const Sample& sample, const PosteriorOptions& options, const Context& context)
      : sample_(sample),
        part_(random_part(sample, kGrowSettings.most_symbols, context.seed)),
        scorer_(part_),
        context_(context),
        one_state_{std::max<std::size_t>(sample.alphabet().size(), 1)},
        most_states_(std::min(
            {options.max_states.value_or(SIZE_MAX), kMaxGrownStates,
             static_cast<std::size_t>(std::sqrt(kGrowSettings.most_sums / 2 /
                                                static_cast<double>(one_state_.symbols)))})),
        workers_(workers_of(context)) {
    add_attempt();
    if (options.start) Growth::suggest(*options.start);
    const Table& start = attempts_.front().last.ends[0].table;
    best_ = {scored(start, 0, work_), scored(start, 1, work_)};
  }

  void suggest(const Dfa& start) override {
    if (start.states() > most_states_) return;
    attempts_.front().last.ends.fill({table_of(start)});
    attempts_.front().ahead.clear();
  }

  Status advance(double effort) override {
    while (!settled_ && spent() < effort) {
      const auto left = static_cast<std::size_t>((effort - spent()) * kGrowSettings.work_a_second);
      const double before = spent();
      const bool stuck = take_round(left);
      context_.count_effort(spent() - before);
      if (anyone(context_.team, context_.should_stop())) return Status::stopped;
      report();
      if (stuck) start_anew();
    }
    return settled_ ? Status::settled : Status::paused;
  }

  [[nodiscard]] double spent() const override {
    return static_cast<double>(work_) / kGrowSettings.work_a_second;
  }
  [[nodiscard]] std::optional<Dfa> best() const override { return automaton(); }

 private:
  struct Round {
    std::array<Candidate, 2> ends;  ///< Where the chains go on.
    std::size_t number = 0;
    std::size_t limit = 0;  ///< On each chain's work.
    std::size_t work = 0;
    std::size_t longest = 0;  ///< The work of one chain.
    bool stuck = false;       ///< Both chains, with nothing to gain from each other.

    [[nodiscard]] bool is_same_under(std::size_t other_limit) const {
      return limit == other_limit || (stuck && longest < std::min(limit, other_limit));
    }
  };
  struct Attempt {
    std::size_t number;
    Round last;
    std::deque<Round> ahead = {};  ///< Rounds that do not count yet.

    [[nodiscard]] const Round& newest() const { return ahead.empty() ? last : ahead.back(); }
  };

  void add_attempt() {
    attempts_.push_back({attempts_made_++, {{Candidate{one_state_}, Candidate{one_state_}}}});
  }

  /// Many small automata fit all the labels, so finding one of them again proves little.
  [[nodiscard]] std::size_t repeats_to_settle() const { return errors_of(best_[0]) == 0 ? 2 : 3; }

  void start_anew() {
    const double score = attempts_.front().last.ends[1].score;
    repeats_ = score > last_record_ + 1 ? 0 : repeats_ + (score > last_record_ - 1 ? 1 : 0);
    last_record_ = std::max(last_record_, score);
    settled_ = repeats_ >= repeats_to_settle();
    quick_attempt_work_ =
        attempts_.front().last.number == 1 ? attempts_.front().last.work : SIZE_MAX;
    attempts_.pop_front();
    if (attempts_.empty()) add_attempt();
  }

  Candidate scored(const Table& table, std::size_t chain, std::size_t& work) const {
    return scorer_.scored(table, chains_.at(chain), work);
  }

  /// Metropolis' rule on the best of each batch of changes. Gives the best table, then the work and
  /// whether it is stuck.
  [[nodiscard]] std::vector<std::size_t> run_chain(const Attempt& attempt, std::size_t chain,
                                                   std::size_t round_work) const {
    Mover mover(part_, scorer_, most_states_, chains_.at(chain),
                Random(context_.seed, "grow",
                       (attempt.number << 32) + attempt.newest().number * chains_.size() + chain));
    Candidate current = mover.scored(attempt.newest().ends.at(chain).table);
    Candidate best = current;
    double peak = current.score;
    std::size_t idle = 0;
    // One that has not gained in this round needs its whole patience to be sure of that.
    for (std::size_t steps = 0;
         idle < kGrowSettings.patience &&
         (mover.work() < round_work || (idle == steps && round_work == kGrowSettings.round_work)) &&
         !context_.should_stop();
         ++steps, ++idle) {
      Candidate next = mover.best_change(current);
      if (next.score >
          current.score + kGrowSettings.temperature * std::log1p(-mover.random().uniform()))
        current = std::move(next);
      if (current.score > peak + 1) std::tie(peak, idle) = std::pair(current.score, 0);
      if (current.score > best.score) best = current;
    }
    std::vector<std::size_t> result(best.table.next.begin(), best.table.next.end());
    result.insert(result.end(), {mover.work(), idle >= kGrowSettings.patience ? 1U : 0U});
    return result;
  }

  /// Of the first attempt. Whether it is stuck.
  bool take_round(std::size_t work_left) {
    const std::size_t round_work = std::min(kGrowSettings.round_work, work_left / 2 + 1);
    Attempt& attempt = attempts_.front();
    if (!attempt.ahead.empty() && !attempt.ahead.front().is_same_under(round_work))
      attempt.ahead.clear();
    if (attempt.ahead.empty()) work_ahead(attempts_at_once(work_left), round_work);
    attempt.last = std::move(attempt.ahead.front());
    attempt.ahead.pop_front();
    work_ += attempt.last.work;
    for (std::size_t chain = 0; chain < chains_.size(); ++chain) {
      if (attempt.last.ends.at(chain).score > best_.at(chain).score)
        best_.at(chain) = attempt.last.ends.at(chain);
    }
    return attempt.last.stuck;
  }

  /// Chains that soon get stuck differ in work. The attempts that must follow fill the gaps.
  [[nodiscard]] std::size_t attempts_at_once(std::size_t work_left) const {
    if (workers_ == 1) return 1;
    const std::size_t due = repeats_to_settle() - std::min(repeats_, repeats_to_settle());
    return std::max(workers_ / 2, std::min(due, work_left / quick_attempt_work_));
  }

  /// A round more for each of the first `count` attempts that are not stuck.
  void work_ahead(std::size_t count, std::size_t round_work) {
    std::vector<Attempt*> open;
    for (std::size_t place = 0; open.size() < count; ++place) {
      if (place == attempts_.size()) add_attempt();
      if (place == 0 || !attempts_[place].newest().stuck) open.push_back(&attempts_[place]);
    }
    const auto results = share_among_team<std::size_t>(
        2 * count, context_.threads, context_.team, [&](std::size_t index, std::size_t /*thread*/) {
          // The chains that explain the strings take longer, so they start first.
          return run_chain(*open[index % count], 1 - index / count, round_work);
        });
    for (std::size_t place = 0; place < count; ++place) {
      open[place]->ahead.push_back(round_of({results[count + place], results[place]},
                                            open[place]->newest().number + 1, round_work));
    }
  }

  [[nodiscard]] Round round_of(const std::array<std::span<const std::size_t>, 2>& results,
                               std::size_t number, std::size_t limit) const {
    Round round{.ends = {}, .number = number, .limit = limit, .stuck = true};
    std::vector<Table> ends;
    for (const auto result : results) {
      ends.push_back({one_state_.symbols, {result.begin(), result.end() - 2}});
      round.work += result.end()[-2];
      round.longest = std::max(round.longest, result.end()[-2]);
      round.stuck = round.stuck && result.back() == 1;
    }
    for (std::size_t chain = 0; chain < chains_.size(); ++chain) {
      Candidate own = scored(ends[chain], chain, round.work);
      Candidate other = scored(ends[1 - chain], chain, round.work);
      const bool swaps = other.score > own.score + 1;
      round.stuck = round.stuck && !swaps;
      round.ends.at(chain) = std::move(swaps ? other : own);
    }
    return round;
  }

  [[nodiscard]] std::size_t errors_of(const Candidate& candidate) const {
    return scorer_.errors(candidate.counts);
  }

  /// On strings that were not drawn uniformly, their likelihood buys states that the labels have no
  /// use for.
  [[nodiscard]] const Candidate& chosen() const {
    if (chains_[1] == Explains::labels) return best_[0];
    const auto length_of = [](const Candidate& candidate) {
      return description_length(SymbolClasses(candidate.table));
    };
    const bool believable =
        errors_of(best_[1]) <=
            errors_of(best_[0]) + part_.size() / kGrowSettings.strings_a_spare_error &&
        length_of(best_[1]) <= kGrowSettings.believable_growth * length_of(best_[0]);
    return best_[believable ? 1 : 0];
  }

  [[nodiscard]] Dfa automaton() const {
    Dfa dfa = automaton_of(chosen().table, sample_);
    label_states_by_vote(dfa, sample_, commonest_label(sample_));
    return minimise(dfa);
  }

  void report() {
    if (context_.team.rank != 0 || !timer_.due()) return;
    context_.inform(fmt::format("best so far has {} states, and {} errors in {} strings",
                                chosen().table.states(), errors_of(chosen()), part_.size()));
    if (context_.keep_best) context_.keep_best(automaton());
  }

  const Sample& sample_;
  Sample part_;
  Scorer scorer_;
  const Context& context_;
  std::array<Explains, 2> chains_{Explains::labels,
                                  may_be_uniform(part_) ? Explains::strings : Explains::labels};
  Table one_state_;
  std::size_t most_states_;
  std::size_t workers_;
  std::deque<Attempt> attempts_;
  std::size_t attempts_made_ = 0;
  std::array<Candidate, 2> best_;
  double last_record_ = -HUGE_VAL;
  std::size_t repeats_ = 0;
  std::size_t quick_attempt_work_ = SIZE_MAX;  ///< That of the last attempt, if it took one round.
  bool settled_ = false;
  std::size_t work_ = 0;
  ProgressTimer timer_;
};

}  // namespace
}  // namespace nerode::grow

namespace nerode {

std::unique_ptr<Search> growth(const Sample& sample, const PosteriorOptions& options,
                               const Context& context) {
  require_classes(sample, "grow");
  if (sample.count(Label::unknown) == sample.size())
    throw InputError("there is no labelled string to learn from");
  return std::make_unique<grow::Growth>(sample, options, context);
}

Learned grown(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  return search_alone(*growth(sample, options, context), sample, options, context).value();
}

}  // namespace nerode
