#pragma once

#include <cmath>
#include <memory>
#include <numbers>
#include <utility>
#include <vector>

#include "merge/counts/counted_tree.hpp"
#include "merge/counts/shape_prior.hpp"
#include "merge/posterior/branching.hpp"

// Merging on counts. A likelihood gives a state's `Counts`, and its log as the sum of `state` over
// the states, `transition` over their transitions, and a `constant`. A merge's evidence is the
// change in that sum, and it is given up `hopeless` nats down. A likelihood has `kSettings` values
// of its own parameter, which the search fits. Each of its beams is `kWidening` times as wide as
// the last, and expects the first one's states over `kOvergrowth`.
namespace nerode::merge {

/// Red states with the rest of the sample hanging from them, as in Fringe. That one keeps a node in
/// a word, which counts do not fit; here a red state has a row of transitions, and others a list.
template <typename Likelihood>
class CountingFringe : public Branching {
 public:
  using Counts = typename Likelihood::Counts;

  CountingFringe(CountedTree<Counts> tree, std::size_t symbols, Likelihood likelihood,
                 std::size_t most_states = SIZE_MAX)
      : likelihood_(std::move(likelihood)),
        most_states_(most_states),
        symbols_(symbols),
        tree_size_(tree.size()),
        nodes_(std::move(tree)),
        queue_(std::make_unique_for_overwrite<NodePair[]>(tree_size_)) {}

  [[nodiscard]] Likelihood& likelihood() { return likelihood_; }
  [[nodiscard]] ShapePrior& prior() { return prior_; }
  [[nodiscard]] std::size_t reds() const { return reds_.size(); }
  [[nodiscard]] std::size_t most_states() const { return most_states_; }
  /// The pairs of nodes that were folded to score merges or to start, since `take_work`.
  [[nodiscard]] std::size_t work() const override { return work_; }
  std::size_t take_work() { return std::exchange(work_, 0); }

  /// Makes the skeleton's states red, and runs the sample through it as far as it goes.
  void start_from(const Skeleton& skeleton) {
    undo_to({});
    trail_.clear();
    decisions_.clear();
    nodes_.resize(tree_size_);
    for (std::size_t state = 0; state < skeleton.states(); ++state) {
      reds_.push_back(static_cast<Node>(nodes_.size()));
      nodes_.push_back({.first_child = static_cast<Node>(state * symbols_), .red = true});
    }
    for (const State target : skeleton.next)
      slots_.push_back({target == kNoState ? kNoNode : reds_[target], 0});
    fold<Mode::start>(reds_[0], kRoot);
    work_ += slots_.size();
  }

  std::span<const Branch> branch(const Decisions& decisions,
                                 const MergeTable& /*inherited*/) override {
    go_to(decisions);
    return branch();
  }

  /// The ways to settle the blue transition that most strings take.
  std::span<const Branch> branch() {
    branches_.clear();
    std::uint32_t blue = 0;
    for (std::uint32_t other = 1; other < blues_.size(); ++other) {
      if (slots_[blues_[other]].uses > slots_[blues_[blue]].uses) blue = other;
    }
    if (blues_.empty() || slots_[blues_[blue]].uses == 0) return {};
    const std::uint32_t slot = blues_[blue];
    const Node hanging = slots_[slot].target;
    const std::size_t source = slot / symbols_;
    const std::size_t settled = count_targets(source);
    const double unrelated = std::log(prior_.old_target(reds_.size(), false, 0, settled));
    for (std::uint32_t red = 0; red < reds_.size(); ++red) {
      const Mark before = mark();
      slots_[slot].target = reds_[red];
      const double evidence = fold<Mode::trial>(reds_[red], hanging);
      undo_to(before);
      if (evidence == kRefuted) continue;
      const bool related = red == source || alike_[red] > 0;
      add_branch({blue, red},
                 evidence + (related ? std::log(prior_.old_target(reds_.size(), red == source,
                                                                  alike_[red], settled))
                                     : unrelated));
    }
    slots_[slot].target = hanging;
    if (may_promote())
      add_branch({blue, Decision::kPromote}, std::log(prior_.new_target(reds_.size(), settled)));
    work_ += blues_.size() / 4 + symbols_;
    return branches_;
  }

  void decide(Decision decision) {
    const std::uint32_t slot = blues_[decision.blue];
    blues_[decision.blue] = blues_.back();
    blues_.pop_back();
    trail_.push_back({mark(), slot});
    decisions_.push_back(decision);
    const Node hanging = slots_[slot].target;
    if (decision.red == Decision::kPromote) return promote(hanging);
    changed_slot(slot).target = reds_[decision.red];
    fold<Mode::decision>(reds_[decision.red], hanging);
  }

  void go_to(const Decisions& decisions) {
    const std::size_t shared =
        std::ranges::mismatch(decisions_, decisions).in1 - decisions_.begin();
    for (; decisions_.size() > shared; decisions_.pop_back(), trail_.pop_back()) {
      undo_to(trail_.back().mark);
      blues_.push_back(trail_.back().slot);
      std::swap(blues_.back(), blues_[decisions_.back().blue]);
    }
    while (decisions_.size() < decisions.size()) decide(decisions[decisions_.size()]);
  }

  /// The red states that strings reach, breadth first, and their counts.
  [[nodiscard]] std::pair<Skeleton, std::vector<Counts>> reached() const {
    Skeleton skeleton{symbols_, {}, {}};
    std::vector<Counts> counts;
    std::vector<State> numbers(reds_.size(), kNoState);
    std::vector<std::uint32_t> order{0};
    numbers[0] = 0;
    for (std::size_t next = 0; next < order.size(); ++next) {
      counts.push_back(nodes_[reds_[order[next]]].counts);
      for (const Slot slot : row_of(order[next])) {
        const bool kept = slot.uses > 0 && nodes_[slot.target].red;
        const std::uint32_t red = kept ? place_of(slot.target) : 0;
        if (numbers[red] == kNoState) {
          numbers[red] = static_cast<State>(order.size());
          order.push_back(red);
        }
        skeleton.next.push_back(kept ? numbers[red] : kNoState);
        skeleton.uses.push_back(kept ? slot.uses : 0);
      }
    }
    return {std::move(skeleton), std::move(counts)};
  }

 private:
  static constexpr double kRefuted = -HUGE_VAL;
  using CountedNode = typename CountedTree<Counts>::value_type;

  /// A trial gives up when it is hopeless, and keeps only what the evidence needs. At the start,
  /// red states need no undoing.
  enum class Mode { trial, decision, start };

  struct Slot {
    Node target = kNoNode;
    std::uint32_t uses = 0;
  };
  struct Mark {
    std::size_t node_changes = 0;
    std::size_t slot_changes = 0;
    std::size_t blues = 0;
    std::size_t reds = 0;
  };
  struct Decided {
    Mark mark;
    std::uint32_t slot;
  };

  [[nodiscard]] bool may_promote() const { return reds_.size() < most_states_; }
  [[nodiscard]] std::uint32_t place_of(Node red) const {
    return nodes_[red].first_child / symbols_;
  }
  [[nodiscard]] std::span<const Slot> row_of(std::size_t red) const {
    return std::span(slots_).subspan(red * symbols_, symbols_);
  }
  [[nodiscard]] Mark mark() const {
    return {node_log_.size(), slot_log_.size(), blues_.size(), reds_.size()};
  }

  CountedNode& changed_node(Node node) {
    node_log_.emplace_back(node, nodes_[node]);
    return nodes_[node];
  }
  Slot& changed_slot(std::uint32_t slot) {
    slot_log_.emplace_back(slot, slots_[slot]);
    return slots_[slot];
  }

  void undo_to(const Mark& mark) {
    for (; node_log_.size() > mark.node_changes; node_log_.pop_back())
      nodes_[node_log_.back().first] = node_log_.back().second;
    for (; slot_log_.size() > mark.slot_changes; slot_log_.pop_back())
      slots_[slot_log_.back().first] = slot_log_.back().second;
    blues_.resize(mark.blues);
    reds_.resize(mark.reds);
    slots_.resize(mark.reds * symbols_);
  }

  void add_branch(Decision decision, double nats) {
    branches_.push_back({decision, static_cast<float>(nats / std::numbers::ln2), 0});
  }

  /// Fills `alike_` for the state's settled transitions that are no loops, and gives their number.
  std::size_t count_targets(std::size_t source) {
    alike_.assign(reds_.size(), 0);
    std::size_t settled = 0;
    for (const Slot slot : row_of(source)) {
      if (slot.uses == 0 || !nodes_[slot.target].red || slot.target == reds_[source]) continue;
      ++alike_[place_of(slot.target)];
      ++settled;
    }
    return settled;
  }

  void promote(Node node) {
    const auto row = static_cast<std::uint32_t>(slots_.size());
    slots_.resize(row + symbols_);
    for (Node child = nodes_[node].first_child; child != kNoNode;
         child = nodes_[child].next_sibling) {
      slots_[row + nodes_[child].symbol] = {child, nodes_[child].uses};
      blues_.push_back(row + nodes_[child].symbol);
    }
    changed_node(node).red = true;
    nodes_[node].first_child = row;
    reds_.push_back(node);
  }

  /// Lays a child of an absorbed node on the kept one's. Gives that as it was, or else adopts the
  /// child.
  template <Mode kMode>
  Slot lay_on(Node kept, Node child) {
    constexpr bool kCounting = kMode != Mode::trial || Likelihood::kCountsTransitions;
    const std::uint32_t uses = nodes_[child].uses;
    if (nodes_[kept].red) {
      const std::uint32_t place = nodes_[kept].first_child + nodes_[child].symbol;
      const Slot old = slots_[place];
      if (old.target != kNoNode && (!kCounting || uses == 0)) return old;
      (kMode == Mode::start ? slots_[place] : changed_slot(place)) = {
          old.target == kNoNode ? child : old.target, old.uses + uses};
      if (kMode != Mode::trial && old.target == kNoNode) blues_.push_back(place);
      return old;
    }
    Node twin = nodes_[kept].first_child;
    while (twin != kNoNode && nodes_[twin].symbol != nodes_[child].symbol)
      twin = nodes_[twin].next_sibling;
    if (twin == kNoNode) {
      changed_node(child).next_sibling = std::exchange(changed_node(kept).first_child, child);
      return {};
    }
    const Slot old{twin, nodes_[twin].uses};
    if (kCounting && uses > 0) changed_node(twin).uses += uses;
    return old;
  }

  template <Mode kMode>
  double fold(Node first_kept, Node first_absorbed) {
    NodePair* const queue = queue_.get();
    std::size_t done = 0;
    std::size_t queued = 0;
    double evidence = 0;
    for (queue[queued++] = {first_kept, first_absorbed}; done < queued;) {
      const auto [kept, absorbed] = queue[done++];
      std::uint16_t shared_symbols = 0;
      for (Node child = nodes_[absorbed].first_child, next = kNoNode; child != kNoNode;
           child = next) {
        next = nodes_[child].next_sibling;
        const Slot old = lay_on<kMode>(kept, child);
        queue[queued] = {old.target, child};
        queued += old.target != kNoNode ? 1 : 0;
        if (const std::uint32_t uses = nodes_[child].uses;
            Likelihood::kCountsTransitions && old.uses > 0 && uses > 0) {
          ++shared_symbols;
          if (kMode == Mode::trial)
            evidence += likelihood_.transition(old.uses + uses) - likelihood_.transition(old.uses) -
                        likelihood_.transition(uses);
        }
      }
      const Counts& added = nodes_[absorbed].counts;
      if (Likelihood::is_empty(added)) continue;
      Counts& counts =
          (kMode == Mode::start && nodes_[kept].red ? nodes_[kept] : changed_node(kept)).counts;
      if (kMode == Mode::trial) evidence -= likelihood_.state(counts) + likelihood_.state(added);
      if constexpr (Likelihood::kCountsTransitions) counts.symbols -= shared_symbols;
      const bool compatible = Likelihood::absorb(counts, added);
      if (kMode != Mode::trial) continue;
      evidence += likelihood_.state(counts);
      if (!compatible || (evidence < -likelihood_.hopeless() && may_promote())) {
        evidence = kRefuted;
        break;
      }
    }
    work_ += kMode == Mode::decision ? 0 : done + 2;  // Replays differ with the threads.
    return evidence;
  }

  Likelihood likelihood_;
  ShapePrior prior_;
  std::size_t most_states_;
  std::size_t symbols_;
  std::size_t tree_size_;
  CountedTree<Counts> nodes_;  ///< A red one's `first_child` is its place in `slots_`.
  std::vector<Slot> slots_;
  std::vector<Node> reds_;
  std::vector<std::uint32_t> blues_;  ///< Places in `slots_`.
  std::unique_ptr<NodePair[]> queue_;
  std::vector<std::pair<Node, CountedNode>> node_log_;
  std::vector<std::pair<std::uint32_t, Slot>> slot_log_;
  Decisions decisions_;
  std::vector<Decided> trail_;
  std::vector<Branch> branches_;
  std::vector<std::uint32_t> alike_;
  std::size_t work_ = 0;
};

}  // namespace nerode::merge
