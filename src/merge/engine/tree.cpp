#include "merge/engine/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "core/huge_pages.hpp"
#include "nerode/automata/minimise.hpp"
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
  throw InputError(
      fmt::format("{} and {} give one string both labels; ‹majority-vote› keeps the commoner",
                  sample.where(earlier), sample.where(later)));
}

/// Makes every subtree one run of memory, so that a fold touches few cache lines.
/// Empty if the context stopped a large one.
std::vector<Cell> in_preorder(const std::vector<Cell>& cells, const Context& context) {
  auto places = in_huge_pages<Node>(cells.size());  // First the size of each subtree.
  for (std::size_t node = cells.size() - 1; node >= kRoot; --node) {
    places[node] = 1 + places[child_of(cells[node], 0)] + places[child_of(cells[node], 1)];
  }
  places[kRoot] = kRoot;
  auto ordered = in_huge_pages<Cell>(cells.size());
  for (Node node = kRoot; node < cells.size(); ++node) {
    if (node % kQuickNodes == 0 && cells.size() > 2 * kQuickNodes && context.should_stop())
      return {};
    Cell cell = cells[node];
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
  return ordered;
}

}  // namespace

Tree::Tree(const Sample& sample, const Context& context)
    : alphabet_(&sample.alphabet()),
      bits_(static_cast<int>(std::bit_width(std::max<std::size_t>(alphabet_->size(), 2) - 1))) {
  // Pages that shared prefixes leave unused are never touched.
  reserve_in_huge_pages(
      cells_, std::min<std::size_t>(sample.strings().symbols().size() * bits_ + 2, kChildMask));
  cells_.resize(2);
  for (std::size_t i = 0, next_poll = kQuickNodes; i < sample.size() && whole_; ++i) {
    add(sample, i);
    if (cells_.size() < next_poll) continue;
    next_poll = cells_.size() + kQuickNodes / 8;
    whole_ = !context.should_stop();
  }
  if (whole_) cells_ = in_preorder(cells_, context);
  if (whole_ && !cells_.empty()) return;
  whole_ = false;
  cells_.assign(2, 0);
  for (std::size_t i = 0; cells_.size() < kQuickNodes / 4; ++i) add(sample, i);
  cells_ = in_preorder(cells_, {});
}

void Tree::add(const Sample& sample, std::size_t index) {
  if (sample.labels()[index] == Label::unknown) return;
  const bool positive = sample.labels()[index] == Label::positive;
  Cell& end = cells_[insert(sample[index], positive ? kLive : 0)];
  end |= positive ? kPositive : kNegative;
  if ((end & kLabels) == kLabels) throw_contradiction(sample, index);
}

Node Tree::insert(Word word, Cell path_flags) {
  if (cells_.size() + word.size() * bits_ > kChildMask) {
    throw InputError(
        fmt::format("the sample's prefix tree passes the limit of {} nodes", kChildMask));
  }
  Node node = kRoot;
  cells_[node] |= path_flags;
  for (const Symbol symbol : word) {
    for (int place = bits_ - 1; place >= 0; --place) {
      const unsigned bit = (symbol >> place) & 1U;
      Node child = child_of(cells_[node], bit);
      if (child == kNoNode) {
        child = static_cast<Node>(cells_.size());
        cells_[node] = with_child(cells_[node], bit, child);
        cells_.push_back(place == 0 ? 0 : kInner);
      }
      node = child;
      cells_[node] |= path_flags;
    }
  }
  return node;
}

std::vector<std::uint32_t> Tree::labels_below() const {
  auto below = in_huge_pages<std::uint32_t>(cells_.size());
  for (std::size_t node = cells_.size() - 1; node >= kRoot; --node) {
    below[node] = weigh(cells_[node], below);
  }
  return below;
}

Dfa partial_dfa(const Tree& tree, std::span<const Cell> cells, Cell flags,
                std::size_t most_states) {
  Dfa dfa(tree.alphabet());
  std::unordered_map<Node, State> state_of{{kRoot, 0}};
  std::vector<Node> nodes{kRoot};
  // A tree that hangs from a red state and holds no positive string is as good as no transition.
  const Cell matters = (cells[kRoot] & kRed) != 0 ? kRed | kLive : ~Cell{0};
  for (State state = 0; state < nodes.size() && nodes.size() <= most_states; ++state) {
    tree.for_each_transition(cells, nodes[state], [&](Symbol symbol, Node child) {
      if ((cells[child] & flags) != flags || (cells[child] & matters) == 0) return;
      if (nodes.size() > most_states) return;
      const auto [entry, added] = state_of.try_emplace(child, static_cast<State>(nodes.size()));
      if (added) {
        nodes.push_back(child);
        dfa.add_state();
      }
      dfa.set_next(state, symbol, entry->second);
    });
  }
  for (State state = 0; state < dfa.states(); ++state)
    dfa.set_accepting(state, (cells[nodes[state]] & kPositive) != 0);
  return dfa;
}

Dfa language_of(const Tree& tree, std::span<const Cell> cells) {
  return minimise(partial_dfa(tree, cells, 0));
}

}  // namespace nerode::merge
