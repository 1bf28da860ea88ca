#include "nerode/grow/grow.hpp"

#include <fmt/format.h>

#include <numeric>

#include "grow/moves.hpp"
#include "merge/engine/stop_poll.hpp"
#include "merge/posterior/teamwork.hpp"
#include "nerode/automata/label_states.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/core/classes.hpp"

namespace nerode::grow {
namespace {

/// Chosen on MLRegTest's targets numbered 0 to 4, and on 20 random ones. Work is as Scorer counts
/// it.
struct GrowSettings {
  std::size_t most_work = 20'000'000'000;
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
  double believable_growth = 4;
};
constexpr GrowSettings kGrowSettings;
constexpr std::array kChains = {Explains::labels, Explains::strings};

Sample part_to_search(const Sample& sample, std::uint64_t seed) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (sample.labels()[row] != Label::unknown) rows.push_back(row);
  }
  Random(seed, "strings to grow on").shuffle(rows);
  std::size_t kept = 0;
  for (std::size_t symbols = 0; kept < rows.size() && symbols < kGrowSettings.most_symbols; ++kept)
    symbols += sample[rows[kept]].size() + 1;
  return sample.select(std::span(rows).first(kept));
}

/// Two chains of changes, one for each likelihood. Each goes on from the other's automaton if that
/// suits it better, and when both are stuck they start anew from one state.
class Growth {
 public:
  Growth(const Sample& sample, std::size_t most_states, const Context& context)
      : sample_(sample),
        part_(part_to_search(sample, context.seed)),
        scorer_(part_),
        context_(context),
        one_state_{std::max<std::size_t>(sample.alphabet().size(), 1)},
        most_states_(std::min(
            {most_states, kMaxGrownStates,
             static_cast<std::size_t>(std::sqrt(kGrowSettings.most_sums / 2 /
                                                static_cast<double>(one_state_.symbols)))})) {}

  Learned run() {
    const bool limited = context_.deadline == Clock::time_point::max();
    std::array starts{one_state_, one_state_};
    best_ = {scored(one_state_, 0), scored(one_state_, 1)};
    double last_record = -HUGE_VAL;
    for (std::size_t round = 0, repeats = 0; !limited || work_ < kGrowSettings.most_work; ++round) {
      const bool stuck = run_round(round, starts);
      if (merge::anyone(context_.team, context_.should_stop())) return {automaton(), true};
      report();
      if (!stuck) continue;
      // Many small automata fit all the labels, so finding one of them again proves little.
      const double score = scored(starts[1], 1).score;
      repeats = score > last_record + 1 ? 0 : repeats + (score > last_record - 1 ? 1 : 0);
      last_record = std::max(last_record, score);
      if (repeats > (errors_of(best_[0]) == 0 ? 1 : 2)) break;
      starts = {one_state_, one_state_};
    }
    return {automaton()};
  }

 private:
  Candidate scored(const Table& table, std::size_t chain) {
    return scorer_.scored(table, kChains.at(chain), work_);
  }

  /// Metropolis' rule on the best of each batch of changes. Gives the best table, then the work and
  /// whether it is stuck.
  [[nodiscard]] std::vector<std::size_t> run_chain(std::size_t chain, std::size_t round,
                                                   const Table& start) const {
    Mover mover(part_, scorer_, most_states_, kChains.at(chain),
                Random(context_.seed, "grow", round * kChains.size() + chain));
    Candidate current = mover.scored(start);
    Candidate best = current;
    double peak = current.score;
    std::size_t idle = 0;
    // One that has not gained in this round needs its whole patience to be sure of that.
    for (std::size_t steps = 0;
         idle < kGrowSettings.patience &&
         (mover.work() < kGrowSettings.round_work || idle == steps) && !context_.should_stop();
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
  bool run_round(std::size_t round, std::array<Table, 2>& starts) {
    const auto results =
        merge::share_among_team<std::size_t>(kChains.size(), context_.threads, context_.team,
                                             [&](std::size_t chain, std::size_t /*thread*/) {
                                               return run_chain(chain, round, starts.at(chain));
                                             });
    bool stuck = true;
    std::vector<Table> ends;
    for (const std::vector<std::size_t>& result : results) {
      ends.push_back({one_state_.symbols, {result.begin(), result.end() - 2}});
      work_ += result.end()[-2];
      stuck = stuck && result.back() == 1;
    }
    for (std::size_t chain = 0; chain < kChains.size(); ++chain) {
      const Candidate own = scored(ends[chain], chain);
      const Candidate other = scored(ends[1 - chain], chain);
      const bool swaps = other.score > own.score + 1;
      stuck = stuck && !swaps;
      starts.at(chain) = (swaps ? other : own).table;
      if (std::max(own.score, other.score) > best_.at(chain).score)
        best_.at(chain) = own.score >= other.score ? own : other;
    }
    return stuck;
  }

  [[nodiscard]] std::size_t errors_of(const Candidate& candidate) const {
    std::size_t errors = part_.size();
    for (std::span<const std::uint32_t> counts = candidate.counts; !counts.empty();
         counts = counts.subspan(scorer_.classes())) {
      errors -= std::ranges::max(counts.first(scorer_.classes()));
    }
    return errors;
  }

  /// On strings that were not drawn uniformly, their likelihood buys states that the labels have no
  /// use for.
  [[nodiscard]] const Candidate& chosen() const {
    const auto length_of = [](const Candidate& candidate) {
      return description_length(SymbolClasses(candidate.table));
    };
    const bool believable =
        errors_of(best_[1]) <= errors_of(best_[0]) &&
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
  Table one_state_;
  std::size_t most_states_;
  std::array<Candidate, 2> best_;
  std::size_t work_ = 0;
  merge::ProgressTimer timer_;
};

}  // namespace
}  // namespace nerode::grow

namespace nerode {

Learned grown(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  require_classes(sample, "grow");
  if (sample.count(Label::unknown) == sample.size())
    throw InputError("there is no labelled string to learn from");
  return grow::Growth(sample, options.max_states.value_or(kMaxGrownStates), context).run();
}

}  // namespace nerode
