#include "nerode/merge/edsm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>
#include <vector>

#include "core/parallel_for.hpp"
#include "core/progress_timer.hpp"
#include "merge/engine/cut_short.hpp"
#include "merge/engine/quotient.hpp"
#include "merge/engine/stop_poll.hpp"
#include "merge/engine/working_set.hpp"
#include "merge/greedy/greedy.hpp"

namespace nerode::merge {
namespace {

/// A thread needs a copy of the tree, and a small tree has too little work to share.
constexpr std::size_t kNodesForAThread = 32768;
/// Rows with fewer labels and red states than this in all take less time than waking the threads.
constexpr std::size_t kWorkToShare = 2048;

/// What is known of one blue state's merges. One that failed stays failed.
struct Row {
  std::vector<std::uint32_t> unrefuted;  ///< Of the red states tried so far.
  std::uint32_t tried = 0;
  /// The best merge scored since the hypothesis last changed; kConflict if none.
  Evidence evidence = kConflict;
  std::uint32_t red = 0;
};

/// Orders merges by their evidence and then by the age of their blue state.
std::uint64_t standing(std::uint64_t evidence, std::uint32_t blue) {
  return evidence << 32 | ~blue;
}

/// Finds the choice that scoring every pair would give, but scores few. To rule out a promotion a
/// row needs just one merge that works, and no merge has more evidence than its blue has labels.
class Edsm {
 public:
  Edsm(const Tree& tree, Fringe& fringe, const Context& context)
      : tree_(tree), fringe_(fringe), context_(context), rows_(fringe.blues().size()) {
    const std::size_t threads =
        std::min<std::size_t>(context.threads, tree.cells().size() / kNodesForAThread);
    do {
      workers_.push_back({StopPoll(context)});
    } while (workers_.size() < threads && fringe.decisions().empty());  // Copies begin as the tree.
  }

  bool run() {
    if (!tree_.whole()) return false;
    const double labels = hanging_labels();
    for (ProgressTimer timer; !rows_.empty();) {
      if (timer.due()) show_progress(labels);
      const Decision decision = choose();
      if (std::ranges::any_of(workers_, [](const Worker& one) { return one.poll.stopped(); })) {
        return false;
      }
      if (decision.red != Decision::kPromote) {
        merges_.emplace_back(fringe_.blues()[decision.blue], fringe_.reds()[decision.red]);
        for (Row& row : rows_) row.evidence = kConflict;
      }
      fringe_.decide(decision);
      rows_.erase(rows_.begin() + decision.blue);
      rows_.resize(fringe_.blues().size());
    }
    return true;
  }

 private:
  struct alignas(64) Worker {
    StopPoll poll;
    std::optional<Merger> copy = {};
    std::size_t merges_copied = 0;
  };

  [[nodiscard]] double hanging_labels() const {
    double labels = 0;
    for (std::size_t blue = 0; blue < rows_.size(); ++blue) labels += fringe_.weight(blue);
    return labels;
  }

  void show_progress(double labels) const {
    if (context_.team.rank != 0) return;
    context_.inform(fmt::format("edsm: {} states so far, and {:.0f}% of the labels still to place",
                                fringe_.reds().size(), 100 * hanging_labels() / labels));
    if (context_.keep_best) context_.keep_best(red_quotient(tree_, fringe_.merger().nodes()));
  }

  Decision choose() {
    score_rows([&](std::uint32_t blue) { return rows_[blue].evidence == kConflict; },
               [&](std::uint32_t blue, Merger& merger, StopPoll& poll) {
                 find_any_merge(blue, merger, poll);
               });
    const auto stuck = std::ranges::find(rows_, kConflict, &Row::evidence);
    if (stuck != rows_.end()) {
      return {static_cast<std::uint32_t>(stuck - rows_.begin()), Decision::kPromote};
    }

    const std::uint32_t leader = best_row();
    std::atomic<std::uint64_t> best = standing(rows_[leader].evidence, leader);
    const auto could_win = [&](std::uint32_t blue) {
      return standing(fringe_.weight(blue), blue) >= best;
    };
    score_rows(could_win, [&](std::uint32_t blue, Merger& merger, StopPoll& poll) {
      if (!could_win(blue)) return;
      find_best_merge(blue, merger, poll);
      // A lost update only prunes less.
      best = std::max(best.load(), standing(rows_[blue].evidence, blue));
    });
    const std::uint32_t blue = best_row();
    return {blue, rows_[blue].red};
  }

  [[nodiscard]] std::uint32_t best_row() const {
    return std::ranges::max_element(rows_, {}, &Row::evidence) - rows_.begin();
  }

  template <typename Wanted, typename Score>
  void score_rows(Wanted wanted, Score score) {
    chosen_.clear();
    std::size_t work = 0;
    for (std::uint32_t blue = 0; blue < rows_.size(); ++blue) {
      if (!wanted(blue)) continue;
      chosen_.push_back(blue);
      work += fringe_.weight(blue) + fringe_.reds().size() - rows_[blue].tried;
    }
    const std::size_t threads = work < kWorkToShare ? 1 : workers_.size();
    parallel_for(chosen_.size(), threads, [&](std::size_t index, std::size_t thread) {
      Worker& worker = workers_[thread];
      score(chosen_[index], thread == 0 ? fringe_.merger() : updated_copy(worker), worker.poll);
    });
  }

  Merger& updated_copy(Worker& worker) {
    Merger& merger = worker.copy ? *worker.copy : worker.copy.emplace(tree_);
    for (; worker.merges_copied < merges_.size(); ++worker.merges_copied) {
      merger.merge(merges_[worker.merges_copied].first, merges_[worker.merges_copied].second);
      merger.forget();
    }
    return merger;
  }

  void find_any_merge(std::uint32_t blue, Merger& merger, StopPoll& poll) {
    Row& row = rows_[blue];
    const Edge edge = fringe_.blues()[blue];
    while (row.evidence == kConflict && !poll.due(merger)) {
      if (row.unrefuted.empty()) {
        if (row.tried == fringe_.reds().size()) return;
        row.unrefuted.push_back(row.tried++);
      }
      row.red = row.unrefuted.back();
      row.evidence = merger.try_merge(edge, fringe_.reds()[row.red]);
      if (row.evidence == kConflict) row.unrefuted.pop_back();
    }
  }

  /// Follows find_any_merge, whose merge is the last of the unrefuted.
  void find_best_merge(std::uint32_t blue, Merger& merger, StopPoll& poll) {
    Row& row = rows_[blue];
    const Edge edge = fringe_.blues()[blue];
    const std::uint32_t known = row.red;
    while (row.tried < fringe_.reds().size()) row.unrefuted.push_back(row.tried++);
    std::erase_if(row.unrefuted, [&](std::uint32_t red) {
      if (red == known || poll.due(merger)) return false;
      const Evidence evidence = merger.try_merge(edge, fringe_.reds()[red]);
      if (evidence > row.evidence || (evidence == row.evidence && red < row.red)) {
        row.evidence = evidence;
        row.red = red;
      }
      return evidence == kConflict;
    });
    // The best merge is the likeliest to work again.
    std::swap(*std::ranges::find(row.unrefuted, row.red), row.unrefuted.back());
  }

  const Tree& tree_;
  Fringe& fringe_;
  const Context& context_;
  std::vector<Row> rows_;
  std::vector<Worker> workers_;
  std::vector<std::pair<Edge, Node>> merges_;
  std::vector<std::uint32_t> chosen_;
};

}  // namespace

bool merge_by_evidence(const Tree& tree, Fringe& fringe, const Context& context) {
  if (tree.sample().traces() != Traces::none && fringe.decisions().empty())
    return tree.whole() && merge_traces(tree, fringe, context);
  return Edsm(tree, fringe, context).run();
}

}  // namespace nerode::merge

namespace nerode {

Learned edsm(const Sample& sample, const Context& context) {
  return merge::on_working_set(sample, [&](const Sample& part) {
    const merge::Tree tree(part, context);
    merge::Fringe fringe(tree);
    if (!merge::merge_by_evidence(tree, fringe, context))
      return merge::cut_short(tree, fringe.merger());
    return Learned{merge::quotient_of(tree, fringe.merger().nodes())};
  });
}

}  // namespace nerode
