#include "nerode/grow/grow.hpp"

#include <fmt/format.h>

#include <numeric>

#include "grow/class_share.hpp"
#include "grow/moves.hpp"
#include "merge/engine/stop_poll.hpp"
#include "merge/posterior/teamwork.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::grow {
namespace {

/// Chosen on MLRegTest's targets numbered 0 to 4, 30 of them, and on 20 random ones. Work is as
/// Scorer counts it.
struct GrowSettings {
  double work_a_second = 1.25e9;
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
/// suits it better, and when both are stuck they start anew from one state.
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
        starts_{one_state_, one_state_} {
    if (options.start) Growth::suggest(*options.start);
    best_ = {scored(starts_[0], 0), scored(starts_[1], 1)};
  }

  void suggest(const Dfa& start) override {
    if (start.states() <= most_states_) starts_.fill(table_of(start));
  }

  Status advance(double effort) override {
    while (!settled_ && spent() < effort) {
      const auto left = static_cast<std::size_t>((effort - spent()) * kGrowSettings.work_a_second);
      const bool stuck = run_round(std::min(kGrowSettings.round_work, left / chains_.size() + 1));
      if (merge::anyone(context_.team, context_.should_stop())) return Status::stopped;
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
  /// Many small automata fit all the labels, so finding one of them again proves little.
  void start_anew() {
    const double score = scored(starts_[1], 1).score;
    repeats_ = score > last_record_ + 1 ? 0 : repeats_ + (score > last_record_ - 1 ? 1 : 0);
    last_record_ = std::max(last_record_, score);
    settled_ = repeats_ > (errors_of(best_[0]) == 0 ? 1 : 2);
    starts_.fill(one_state_);
  }

  Candidate scored(const Table& table, std::size_t chain) {
    return scorer_.scored(table, chains_.at(chain), work_);
  }

  /// Metropolis' rule on the best of each batch of changes. Gives the best table, then the work and
  /// whether it is stuck.
  [[nodiscard]] std::vector<std::size_t> run_chain(std::size_t chain,
                                                   std::size_t round_work) const {
    Mover mover(part_, scorer_, most_states_, chains_.at(chain),
                Random(context_.seed, "grow", rounds_ * chains_.size() + chain));
    Candidate current = mover.scored(starts_.at(chain));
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

  /// Whether both chains are stuck, with nothing to gain from each other.
  bool run_round(std::size_t round_work) {
    const auto results = merge::share_among_team<std::size_t>(
        chains_.size(), context_.threads, context_.team,
        [&](std::size_t chain, std::size_t /*thread*/) { return run_chain(chain, round_work); });
    ++rounds_;
    bool stuck = true;
    std::vector<Table> ends;
    for (const std::vector<std::size_t>& result : results) {
      ends.push_back({one_state_.symbols, {result.begin(), result.end() - 2}});
      work_ += result.end()[-2];
      stuck = stuck && result.back() == 1;
    }
    for (std::size_t chain = 0; chain < chains_.size(); ++chain) {
      const Candidate own = scored(ends[chain], chain);
      const Candidate other = scored(ends[1 - chain], chain);
      const bool swaps = other.score > own.score + 1;
      stuck = stuck && !swaps;
      starts_.at(chain) = (swaps ? other : own).table;
      if (std::max(own.score, other.score) > best_.at(chain).score)
        best_.at(chain) = own.score >= other.score ? own : other;
    }
    return stuck;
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
    const Table& table = chosen().table;
    Dfa dfa(sample_.alphabet(), table.states(), sample_.labelling());
    for (State state = 0; state < dfa.states(); ++state) {
      for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
        dfa.set_next(state, symbol, table.row(state)[symbol]);
    }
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
  std::array<Table, 2> starts_;
  std::array<Candidate, 2> best_;
  std::size_t rounds_ = 0;
  double last_record_ = -HUGE_VAL;
  std::size_t repeats_ = 0;
  bool settled_ = false;
  std::size_t work_ = 0;
  merge::ProgressTimer timer_;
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
  const auto search = growth(sample, options, context);
  const bool stopped =
      search->advance(effort_alone(sample, options, context)) == Search::Status::stopped;
  return {search->best().value_or(Dfa()), stopped};
}

}  // namespace nerode
