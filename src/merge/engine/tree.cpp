#include "merge/engine/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/huge_pages.hpp"
#include "nerode/core/error.hpp"

namespace nerode::merge {
namespace {

/// A tree of this size is built, copied and folded within a tenth of a second.
constexpr std::size_t kQuickNodes = std::size_t{1} << 22;

[[noreturn]] void throw_contradiction(const Sample& sample, std::size_t later) {
  const auto& labels = sample.labels();
  std::size_t earlier = 0;
  while (labels[earlier] == Label::unknown || labels[earlier] == labels[later] ||
         !std::ranges::equal(sample[earlier], sample[later])) {
    ++earlier;
  }
  throw InputError(fmt::format(
      "{} and {} give one string {} labels; ‹majority-vote› keeps the commoner",
      sample.where(earlier), sample.where(later), sample.labelling().size() == 2 ? "both" : "two"));
}

/// Of the output at `place`, which follows `steps` inputs.
[[noreturn]] void throw_contradiction(const Sample& traces, std::size_t later, std::size_t steps,
                                      std::size_t place) {
  const Word inputs = traces[later].first(steps);
  const Label output = traces.outputs(later)[place];
  const auto contradicts = [&](std::size_t row) {
    return traces[row].size() >= steps && std::ranges::equal(traces[row].first(steps), inputs) &&
           traces.outputs(row)[place] != Label::unknown && traces.outputs(row)[place] != output;
  };
  std::size_t earlier = 0;
  while (!contradicts(earlier)) ++earlier;
  throw InputError(fmt::format(
      "{} and {} contradict each other: {}, one has the output '{}' and the other '{}'",
      traces.where(earlier), traces.where(later),
      steps == 0   ? "before any input"
      : steps == 1 ? "after the same first input"
                   : fmt::format("after the same {} inputs", steps),
      traces.labelling().name(traces.outputs(earlier)[place]), traces.labelling().name(output)));
}

}  // namespace

Tree::Tree(const Sample& sample, const Context& context)
    : sample_(&sample),
      bits_(static_cast<int>(std::bit_width(std::max<std::size_t>(alphabet().size(), 2) - 1))) {
  const std::size_t nodes_a_symbol = bits_ + (sample.traces() == Traces::mealy ? 1 : 0);
  // Pages that shared prefixes leave unused are never touched.
  reserve_in_huge_pages(
      cells_,
      std::min<std::size_t>(sample.strings().symbols().size() * nodes_a_symbol + 2, kChildMask));
  clear();
  for (std::size_t i = 0, next_poll = kQuickNodes; i < sample.size() && whole_; ++i) {
    add(i);
    if (cells_.size() < next_poll) continue;
    next_poll = cells_.size() + kQuickNodes / 8;
    whole_ = !context.should_stop();
  }
  if (cells_.size() > 2 * kQuickNodes) stop_test_ = [context] { return context.should_stop(); };
  whole_ = whole_ && put_in_preorder();
  if (whole_) return;

  stop_test_ = {};
  clear();
  for (std::size_t i = 0; cells_.size() < kQuickNodes / 4; ++i) add(i);
  put_in_preorder();
}

void Tree::clear() {
  cells_.assign(2, 0);
  labels_.assign(sample_->labelling().size() > 2 ? 2 : 0, Label::unknown);
}

void Tree::add(std::size_t index) {
  const Word word = (*sample_)[index];
  if (cells_.size() + word.size() * (bits_ + 1) > kChildMask) {
    throw InputError(
        fmt::format("the sample's prefix tree passes the limit of {} nodes", kChildMask));
  }
  if (sample_->traces() != Traces::none) return add_trace(index);
  const Label label = sample_->labels()[index];
  if (label == Label::unknown) return;
  const bool rejected = label == Label::negative && sample_->labelling().binary();
  if (!set_label(extend(kRoot, word, rejected ? 0 : kLive, 0), label))
    throw_contradiction(*sample_, index);
}

void Tree::add_trace(std::size_t index) {
  const bool mealy = sample_->traces() == Traces::mealy;
  const std::span<const Label> outputs = sample_->outputs(index);
  Node node = kRoot;
  for (std::size_t place = 0; place < outputs.size(); ++place) {
    const std::size_t steps = mealy ? place + 1 : place;
    if (mealy && place > 0) node = child_or_new(node, 0, 0);
    const Word input = (*sample_)[index].first(steps).last(steps > 0 ? 1 : 0);
    node = extend(node, input, kLive, mealy ? kInner : 0);
    if (outputs[place] != Label::unknown && !set_label(node, outputs[place])) {
      throw_contradiction(*sample_, index, steps, place);
    }
  }
}

inline Node Tree::child_or_new(Node node, unsigned bit, Cell flags) {
  Node child = child_of(cells_[node], bit);
  if (child == kNoNode) {
    child = static_cast<Node>(cells_.size());
    cells_[node] = with_child(cells_[node], bit, child);
    cells_.push_back(flags);
  }
  return child;
}

Node Tree::extend(Node node, Word word, Cell path_flags, Cell end_flags) {
  cells_[node] |= path_flags;
  for (const Symbol symbol : word) {
    for (int place = bits_ - 1; place >= 0; --place) {
      node = child_or_new(node, (symbol >> place) & 1U, place == 0 ? end_flags : kInner);
      cells_[node] |= path_flags;
    }
  }
  return node;
}

bool Tree::set_label(Node node, Label label) {
  if (const Label earlier = nodes().label(node); earlier != Label::unknown) return earlier == label;
  cells_[node] |= number_of(label) % 2 == 1 ? kPositive : kNegative;
  if (labels_.empty()) return true;
  labels_.resize(cells_.size());
  labels_[node] = label;
  return true;
}

// Every subtree becomes one run of memory, so that a fold touches few cache lines.
bool Tree::put_in_preorder() {
  const auto stopped = [&] { return stop_test_ && stop_test_(); };
  auto places = in_huge_pages<Node>(cells_.size());  // First the size of each subtree.
  for (std::size_t node = cells_.size() - 1; node >= kRoot; --node) {
    places[node] = 1 + places[child_of(cells_[node], 0)] + places[child_of(cells_[node], 1)];
  }
  places[kRoot] = kRoot;
  auto ordered = in_huge_pages<Cell>(cells_.size(), stopped);
  if (ordered.size() < cells_.size()) return false;
  for (Node node = kRoot; node < cells_.size(); ++node) {
    if (node % kQuickNodes == 0 && stopped()) return false;
    Cell cell = cells_[node];
    Node next = places[node] + 1;
    for (unsigned bit = 0; bit < 2; ++bit) {
      const Node child = child_of(cell, bit);
      const Node size = places[child];
      places[child] = child == kNoNode ? kNoNode : next;
      cell = with_child(cell, bit, places[child]);
      next += size;
    }
    ordered[places[node]] = cell;
  }
  cells_ = std::move(ordered);
  if (labels_.empty()) return true;
  std::vector<Label> labels(cells_.size());
  for (Node node = kRoot; node < labels_.size(); ++node) labels[places[node]] = labels_[node];
  labels_ = std::move(labels);
  return true;
}

std::vector<std::uint32_t> Tree::labels_below() const {
  auto below = in_huge_pages<std::uint32_t>(cells_.size());
  for (std::size_t node = cells_.size() - 1; node >= kRoot; --node) {
    below[node] = weigh(cells_[node], below);
  }
  return below;
}

}  // namespace nerode::merge
