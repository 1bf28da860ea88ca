#include "merge/posterior/beam_pass.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "core/rounding.hpp"
#include "core/teamwork.hpp"
#include "merge/posterior/beam_settings.hpp"
#include "nerode/core/random.hpp"

namespace nerode::merge {
namespace {

/// A process keeps no more of merge tables than this for a level, and recomputes the rest.
constexpr std::size_t kTableBytes = std::size_t{1} << 29;
/// A member's share of a level comes in at least about this many runs.
constexpr std::size_t kRunsAMember = 16;
constexpr float kNoPriority = -std::numeric_limits<float>::infinity();

/// The decisions of all hypotheses as one tree, so that none is copied.
class Genealogy {
 public:
  using Id = std::uint32_t;
  static constexpr Id kOrigin = 0;

  Id add(Id parent, Decision decision) {
    links_.push_back({parent, decision});
    return static_cast<Id>(links_.size() - 1);
  }
  void trace(Id id, Decisions& decisions) const {
    decisions.clear();
    for (; id != kOrigin; id = links_[id].parent) decisions.push_back(links_[id].decision);
    std::ranges::reverse(decisions);
  }
  /// The id of the first of the last `living` that were added.
  [[nodiscard]] Id first_of(std::size_t living) const {
    return static_cast<Id>(links_.size() - living);
  }

  /// Now and then, drops all but the last `living` and their ancestors. Ids change, but not order.
  void prune(std::size_t living) {
    if (links_.size() < 2 * size_after_pruning_) return;
    std::vector<Id> renamed(links_.size());
    for (Id id = static_cast<Id>(links_.size() - 1); id > kOrigin; --id) {
      if (id >= first_of(living) || renamed[id] != 0) renamed[id] = renamed[links_[id].parent] = 1;
    }
    renamed[kOrigin] = kOrigin;
    Id kept = 1;
    for (Id id = 1; id < links_.size(); ++id) {
      if (renamed[id] == 0) continue;
      links_[kept] = {renamed[links_[id].parent], links_[id].decision};
      renamed[id] = kept++;
    }
    links_.resize(kept);
    size_after_pruning_ = kept;
  }

 private:
  struct Link {
    Id parent;
    Decision decision;
  };
  std::vector<Link> links_{Link{}};
  std::size_t size_after_pruning_ = 1;
};

struct Candidate {
  std::uint32_t parent;  ///< Its place in the level before.
  Decision decision;
  float priority;  ///< The score and the outlook.
  double score;
};

/// The `rank`-th highest priority, from 1; kNoPriority if there are too few.
float nth_priority(const std::vector<Candidate>& hypotheses, std::size_t rank) {
  if (hypotheses.size() < rank) return kNoPriority;
  std::vector<float> priorities(hypotheses.size());
  std::ranges::transform(hypotheses, priorities.begin(), &Candidate::priority);
  const auto nth = priorities.begin() + static_cast<std::ptrdiff_t>(rank - 1);
  std::ranges::nth_element(priorities, nth, std::greater());
  return *nth;
}

/// Keeps the order, which is depth first: neighbours share most of their decisions.
void keep_best(std::vector<Candidate>& hypotheses, std::size_t count) {
  const float cut = nth_priority(hypotheses, count);
  auto ties =
      static_cast<std::ptrdiff_t>(count) -
      std::ranges::count_if(hypotheses, [&](const auto& one) { return one.priority > cut; });
  std::erase_if(hypotheses, [&](const Candidate& one) {
    return one.priority < cut || (one.priority == cut && --ties < 0);
  });
}

/// A stable sort, in linear time: every member does it for the whole beam.
std::vector<Candidate> by_parent(const std::vector<Candidate>& children, std::size_t parents) {
  std::vector<std::uint32_t> starts(parents);
  for (const Candidate& child : children) ++starts[child.parent];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  std::vector<Candidate> sorted(children.size());
  for (const Candidate& child : children) sorted[starts[child.parent]++] = child;
  return sorted;
}

class Pass {
 public:
  Pass(std::span<Branching* const> branchers, const Hypothesis& start, const PassOptions& options,
       const Context& context)
      : branchers_(branchers),
        options_(options),
        context_(context),
        workers_(context.team.size == 1 ? branchers.size() : workers_of(context)),
        peak_(start),
        beam_{{kNobody, {}, 0, start.score}} {
    Genealogy::Id last = Genealogy::kOrigin;
    for (const Decision decision : start.decisions) last = genealogy_.add(last, decision);
  }

  std::optional<Hypothesis> run() {
    while (true) {
      Expansion expansion = expand();
      Report own{expansion.stopped, expansion.complete,
                 nth_priority(expansion.children, options_.width / context_.team.size + 1)};
      for (const Branching* brancher : branchers_) own.work += brancher->work();
      Report all{false, kNobody, own.cut};
      for (const Report& report : gather(context_.team, std::vector{own})) {
        all = {all.stopped || report.stopped, better(all.complete, report.complete),
               std::min(all.cut, report.cut), all.work + report.work};
      }
      if (all.stopped || all.work > options_.most_work) return std::nullopt;
      if (all.complete != kNobody) return options_.to_end ? hypothesis(all.complete) : peak_;
      std::erase_if(expansion.children,
                    [&](const auto& child) { return child.priority < all.cut; });
      std::vector<Candidate> children = gather(context_.team, std::move(expansion.children));
      advance(workers_ > 1 ? by_parent(children, beam_.size()) : std::move(children));

      if (options_.to_end) continue;
      const auto best = std::ranges::max_element(beam_, {}, &Candidate::score);
      if (best->score > peak_.score) peak_ = hypothesis(best - beam_.begin());
      if (best->score < peak_.score - std::clamp(peak_.score, kBeamSettings.shortest_fall,
                                                 kBeamSettings.longest_fall)) {
        return peak_;
      }
    }
  }

 private:
  static constexpr std::uint32_t kNobody = std::numeric_limits<std::uint32_t>::max();

  /// What came of some of a level.
  struct Expansion {
    std::vector<Candidate> children;
    std::vector<std::array<std::uint32_t, 2>> taken_over;  ///< Places, and their new owners.
    std::uint32_t complete = kNobody;
    bool stopped = false;
  };
  struct Report {
    bool stopped;
    std::uint32_t complete;
    float cut;  ///< The lowest of these leaves the team at least a beam's worth.
    std::size_t work = 0;
  };

  [[nodiscard]] std::uint32_t better(std::uint32_t earlier, std::uint32_t later) const {
    if (earlier == kNobody || later == kNobody) return std::min(earlier, later);
    if (beam_[later].score == beam_[earlier].score) return std::min(earlier, later);
    return beam_[later].score > beam_[earlier].score ? later : earlier;
  }

  [[nodiscard]] Hypothesis hypothesis(std::size_t place) const {
    Hypothesis traced{{}, beam_[place].score};
    genealogy_.trace(genealogy_.first_of(beam_.size()) + place, traced.decisions);
    return traced;
  }

  /// Each member's places in the beam. A hypothesis stays with the member that has its parent's
  /// table, unless that one is ahead. So each has a little of every part, and about equal work.
  std::vector<std::vector<std::uint32_t>> dealt_places() {
    const auto members = static_cast<std::size_t>(context_.team.size);
    const std::size_t slack = beam_.size() / (kRunsAMember * members * members);
    std::vector<std::uint32_t> owners(beam_.size());
    std::vector<std::vector<std::uint32_t>> places(members);
    std::uint32_t taker = 0;
    for (std::uint32_t place = 0; place < beam_.size(); ++place) {
      const std::size_t most = place / members + slack;
      std::uint32_t owner = beam_[place].parent == kNobody ? 0 : owners_[beam_[place].parent];
      if (places[owner].size() > most) {
        while (places[taker].size() > most) taker = (taker + 1) % members;
        owner = taker;
      }
      places[owners[place] = owner].push_back(place);
    }
    owners_ = std::move(owners);
    return places;
  }

  Expansion expand() {
    const Team& team = context_.team;
    const std::vector<std::vector<std::uint32_t>> places = dealt_places();
    const std::size_t chunk = std::clamp<std::size_t>(beam_.size() / (16 * workers_), 1, 64);
    const auto chunks_of = [&](int member) { return divide_up(places[member].size(), chunk); };
    std::vector<Expansion> parts(branchers_.size());
    std::vector<MergeTable> tables(beam_.size());
    const std::size_t table_bytes = kTableBytes / (places[team.rank].size() + 1);
    const auto expand_chunk = [&](int member, std::size_t part, std::size_t thread) {
      Decisions decisions;
      Expansion expansion = std::move(parts[thread]);
      const auto rest = std::span(places[member]).subspan(part * chunk);
      for (const std::uint32_t place : rest.first(std::min(chunk, rest.size()))) {
        expansion.stopped = context_.should_stop();
        if (expansion.stopped) break;
        Branching& brancher = *branchers_[thread];
        genealogy_.trace(genealogy_.first_of(beam_.size()) + place, decisions);
        expand_one(place, decisions, brancher, expansion);
        tables[place] = brancher.table().first_rows(table_bytes);
        if (member != team.rank)
          expansion.taken_over.push_back({place, static_cast<std::uint32_t>(team.rank)});
      }
      parts[thread] = std::move(expansion);
    };
    work_off_queues(chunks_of, branchers_.size(), team, expand_chunk);
    tables_ = std::move(tables);

    Expansion all;
    for (const Expansion& part : parts) {
      all.children.append_range(part.children);
      all.taken_over.append_range(part.taken_over);
      all.complete = better(all.complete, part.complete);
      all.stopped = all.stopped || part.stopped;
    }
    for (const auto [place, owner] : gather(team, std::move(all.taken_over)))
      owners_[place] = owner;
    return all;
  }

  void expand_one(std::uint32_t place, const Decisions& decisions, Branching& brancher,
                  Expansion& expansion) const {
    const Candidate& candidate = beam_[place];
    std::optional<Random> noise;
    if (options_.noise) {
      const std::uint64_t level = decisions.size();
      noise.emplace(context_.seed, "beam noise", *options_.noise << 48 ^ level << 24 ^ place);
    }
    const MergeTable none;
    const auto branches =
        brancher.branch(decisions, candidate.parent == kNobody ? none : tables_[candidate.parent]);
    if (branches.empty()) expansion.complete = better(expansion.complete, place);
    for (const Branch& branch : branches) {
      double score = candidate.score + branch.gain;
      if (noise) score -= std::log2(-std::log(noise->uniform()));  // Gumbel's distribution.
      expansion.children.push_back(
          {place, branch.decision, static_cast<float>(score + branch.outlook), score});
    }
  }

  /// Full width pays only while the target could be any of many hypotheses.
  void advance(std::vector<Candidate> children) {
    const auto width = static_cast<double>(options_.width);
    const double reach = std::log2(width) + kBeamSettings.reach;
    const double rival =
        nth_priority(children, 1) - reach - kBeamSettings.reach - options_.extra_reach;
    std::erase_if(children, [&](const auto& child) { return child.priority < rival; });
    std::size_t kept = options_.width;
    if (!options_.to_end) {
      const std::size_t hopeful = std::ranges::count_if(
          children, [&](const auto& child) { return child.priority > -reach; });
      const auto narrow = static_cast<std::size_t>(std::sqrt(width));
      kept = peak_.score > kBeamSettings.found_score ? narrow : std::clamp(hopeful, narrow, kept);
    }
    keep_best(children, kept);

    const Genealogy::Id first = genealogy_.first_of(beam_.size());
    for (const Candidate& child : children) genealogy_.add(first + child.parent, child.decision);
    beam_ = std::move(children);
    genealogy_.prune(beam_.size());
  }

  std::span<Branching* const> branchers_;
  PassOptions options_;
  const Context& context_;
  std::size_t workers_;
  Hypothesis peak_;
  Genealogy genealogy_;  ///< The beam's hypotheses are its last.
  std::vector<Candidate> beam_;
  std::vector<std::uint32_t> owners_;  ///< Of the level that was expanded last.
  std::vector<MergeTable> tables_;     ///< Of this process's share of it.
};

}  // namespace

std::optional<Hypothesis> beam_pass(std::span<Branching* const> branchers, const Hypothesis& start,
                                    const PassOptions& options, const Context& context) {
  return Pass(branchers, start, options, context).run();
}

}  // namespace nerode::merge
