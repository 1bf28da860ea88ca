#include "merge/engine/fringe.hpp"

#include <algorithm>

namespace nerode::merge {

Fringe::Fringe(const Tree& tree, const Worth& worth)
    : merger_(tree, worth), weights_(tree.labels_below()) {
  open(kRoot);
}

std::uint32_t Fringe::heaviest_blue(Cell flags) const {
  auto heaviest = static_cast<std::uint32_t>(blues_.size());
  std::uint32_t most = 0;
  for (std::uint32_t blue = 0; blue < blues_.size(); ++blue) {
    const Node node = merger_.target(blues_[blue]);
    if (weights_[node] > most && (merger_.cell(node) & flags) == flags) {
      most = weights_[node];
      heaviest = blue;
    }
  }
  return heaviest;
}

Evidence Fringe::decide(Decision decision) {
  const Edge edge = blues_[decision.blue];
  const std::size_t mark = merger_.mark();
  const bool promote = decision.red == Decision::kPromote;
  const Evidence evidence = promote ? 0 : merger_.merge(edge, reds_[decision.red]);
  if (evidence == kConflict) {
    merger_.undo(mark);
    return kConflict;
  }
  blues_.erase(blues_.begin() + decision.blue);
  decisions_.push_back(decision);
  trail_.push_back({edge, mark, merger_.mark() - mark, blues_.size(), this->evidence() + evidence});
  if (promote) {
    reds_.push_back(merger_.target(edge));
    open(reds_.back());
  } else {
    reweigh(mark);
    merger_.for_each_gained_edge(mark, [&](Edge gained) { add_edge(gained); });
  }
  return evidence;
}

void Fringe::undo() {
  const Decided& last = trail_.back();
  for (const Merger::Step& step : merger_.steps_since(last.mark).first(last.folded)) {
    weights_[step.kept] = earlier_weights_.back();
    earlier_weights_.pop_back();
  }
  merger_.undo(last.mark);
  if (decisions_.back().red == Decision::kPromote) reds_.pop_back();
  blues_.resize(last.other_blues);
  blues_.insert(blues_.begin() + decisions_.back().blue, last.edge);
  trail_.pop_back();
  decisions_.pop_back();
}

void Fringe::go_to(const Decisions& decisions) {
  const std::size_t shared = std::ranges::mismatch(decisions_, decisions).in1 - decisions_.begin();
  while (decisions_.size() > shared) undo();
  while (decisions_.size() < decisions.size()) decide(decisions[decisions_.size()]);
}

void Fringe::open(Node node) {
  merger_.paint_red(node);
  for (unsigned bit = 0; bit < 2; ++bit) {
    if (merger_.target({node, bit}) != kNoNode) add_edge({node, bit});
  }
}

void Fringe::add_edge(Edge edge) {
  const Node node = merger_.target(edge);
  if ((merger_.cell(node) & kInner) != 0) {
    open(node);
  } else {
    blues_.push_back(edge);
  }
}

// A fold logs a parent before its children. The weights of red nodes mean nothing.
void Fringe::reweigh(std::size_t mark) {
  const auto steps = merger_.steps_since(mark);
  std::for_each(steps.rbegin(), steps.rend(), [&](const Merger::Step& step) {
    earlier_weights_.push_back(weights_[step.kept]);
    weights_[step.kept] = weigh(merger_.cell(step.kept), weights_);
  });
}

}  // namespace nerode::merge
