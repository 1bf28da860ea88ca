#include "merge/posterior/brancher.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/teamwork.hpp"
#include "merge/posterior/beam_settings.hpp"

namespace nerode::merge {
namespace {

using TableRow = std::span<const MergeTable::Entry>;

TableRow row_at(const MergeTable& table, std::size_t header) {
  return TableRow(table.entries).subspan(header + 1, table.entries[header].value);
}

}  // namespace

std::span<const Branch> Brancher::branch(const Decisions& taken, const MergeTable& inherited) {
  fringe_.go_to(taken);
  if (fringe_.blues().empty()) return {};
  const std::size_t reds = fringe_.reds().size();
  const std::size_t decisions = fringe_.decisions().size();
  const double prior = posterior_.prior(reds, decisions);
  const auto merge = static_cast<float>(posterior_.prior(reds, decisions + 1) - prior);
  const auto promotion = static_cast<float>(posterior_.prior(reds + 1, decisions + 1) - prior);
  select_heaviest();
  own_table().entries.clear();
  work_ += kBeamSettings.work_a_hypothesis;

  struct Choice {
    std::uint32_t blue;
    std::size_t header;
    float urgency;
    float outlook;
  } chosen{0, 0, -1, 0};
  float outlook = 0;
  for (const std::uint64_t key : heaviest_) {
    const auto blue = static_cast<std::uint32_t>(~key);
    const std::size_t header = own_table().entries.size();
    add_row(blue, inherited);
    float best = promotion;
    for (const auto& entry : row_at(table(), header)) {
      best = std::max(best, merge + Posterior::bits(entry.value));
    }
    float odds = std::exp2(promotion - best);
    for (const auto& entry : row_at(table(), header)) {
      odds += std::exp2(merge + Posterior::bits(entry.value) - best);
    }
    const Choice choice{blue, header, std::max(best, kBeamSettings.compelling_gain),
                        best + std::log2(odds)};
    outlook += choice.outlook;
    if (choice.urgency > chosen.urgency) chosen = choice;
  }

  outlook -= chosen.outlook;
  branches_.clear();
  for (const auto& entry : row_at(table(), chosen.header)) {
    branches_.push_back({{chosen.blue, entry.id}, merge + Posterior::bits(entry.value), outlook});
  }
  branches_.push_back({{chosen.blue, Decision::kPromote}, promotion, outlook});
  return branches_;
}

// A key is a weight followed by the complement of a place, so that the oldest wins a tie.
void Brancher::select_heaviest() {
  heaviest_.resize(fringe_.blues().size());
  for (std::uint32_t blue = 0; blue < heaviest_.size(); ++blue) {
    heaviest_[blue] = std::uint64_t{fringe_.weight(blue)} << 32 | ~blue;
  }
  const auto kept = static_cast<std::ptrdiff_t>(std::min(kBeamSettings.rows, heaviest_.size()));
  std::ranges::partial_sort(heaviest_, heaviest_.begin() + kept, std::greater());
  heaviest_.resize(kept);
}

void Brancher::add_row(std::uint32_t blue, const MergeTable& inherited) {
  const Node node = fringe_.merger().target(fringe_.blues()[blue]);
  const auto reds = static_cast<std::uint32_t>(fringe_.reds().size());
  auto& entries = own_table().entries;
  const std::size_t header = entries.size();
  entries.push_back({node, 0});
  const auto add = [&](std::uint32_t red, Evidence evidence) {
    if (evidence != kConflict) entries.push_back({red, evidence});
  };

  std::size_t old = 0;
  while (old < inherited.entries.size() && inherited.entries[old].id != node) {
    old += 1 + inherited.entries[old].value;
  }
  std::uint32_t untried = 0;
  if (old < inherited.entries.size()) {
    const bool promoted = fringe_.decisions().back().red == Decision::kPromote;
    for (const auto& entry : row_at(inherited, old)) {
      add(entry.id, promoted ? entry.value : fringe_.try_merge({blue, entry.id}));
    }
    untried = promoted ? reds - 1 : reds;
  }
  for (std::uint32_t red = untried; red < reds; ++red) add(red, fringe_.try_merge({blue, red}));
  entries[header].value = static_cast<Evidence>(entries.size() - header - 1);
  work_ += (entries.size() - header - 1) *
           (kBeamSettings.work_a_merge + kBeamSettings.work_a_label * fringe_.weight(blue));
}

std::size_t work_of(std::span<const Brancher> branchers, const Team& team) {
  std::vector<std::size_t> own(branchers.size());
  std::ranges::transform(branchers, own.begin(), &Brancher::work);
  return std::ranges::fold_left(gather(team, std::move(own)), 0UZ, std::plus());
}

}  // namespace nerode::merge
