#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::merge {

using Node = std::uint32_t;
inline constexpr Node kNoNode = 0;
inline constexpr Node kRoot = 1;

/// A node in one word: two children and the flags below. Folding two cells takes no branch.
using Cell = std::uint64_t;
inline constexpr int kChildBits = 29;
inline constexpr Cell kChildMask = (Cell{1} << kChildBits) - 1;
inline constexpr Cell kInner = Cell{1} << 29;     ///< Partway through a symbol, so never a state.
inline constexpr Cell kPositive = Cell{1} << 30;  ///< Its label's number is odd,
inline constexpr Cell kNegative = Cell{1} << 31;  ///< or even.
inline constexpr Cell kLive = Cell{1} << 61;      ///< On the path of a string that is not rejected.
inline constexpr Cell kRed = Cell{1} << 62;       ///< Kept as a state of the result.
inline constexpr Cell kLabels = kPositive | kNegative;

inline Node child_of(Cell cell, unsigned bit) { return (cell >> (32 * bit)) & kChildMask; }
inline Cell with_child(Cell cell, unsigned bit, Node child) {
  return (cell & ~(kChildMask << (32 * bit))) | Cell{child} << (32 * bit);
}

/// The labels at or below a cell, given that number for its children.
inline std::uint32_t weigh(Cell cell, const std::vector<std::uint32_t>& weights) {
  return ((cell & kLabels) != 0 ? 1 : 0) + weights[child_of(cell, 0)] + weights[child_of(cell, 1)];
}

/// The nodes of a tree, or of a folded copy of it.
struct Nodes {
  std::span<const Cell> cells;
  /// With more than two labels, that of each node whose cell says that it has one.
  std::span<const Label> labels = {};

  [[nodiscard]] Label label(Node node) const {
    if ((cells[node] & kLabels) == 0) return Label::unknown;
    return labels.empty() ? label_of((cells[node] & kPositive) != 0) : labels[node];
  }
};

/// The prefix tree of a sample. Every symbol is spelled in the same number of bits, so the tree
/// is binary for any alphabet, and its memory grows only with the logarithm of the alphabet's size.
/// In a tree of Mealy traces those bits lead to an inner node that holds the output, and whose
/// first child is the next state. So every learner merges transitions as it merges states.
class Tree {
 public:
  /// Keeps a reference to the sample. Throws InputError if two labels contradict.
  /// If the context says to stop while a huge tree is built, takes the first strings only.
  explicit Tree(const Sample& sample, const Context& context = {});

  [[nodiscard]] bool whole() const { return whole_; }
  /// Whether the context says to stop. Empty unless the tree is huge.
  [[nodiscard]] const std::function<bool()>& stop_test() const { return stop_test_; }

  [[nodiscard]] const Sample& sample() const { return *sample_; }
  [[nodiscard]] const Alphabet& alphabet() const { return sample_->alphabet(); }
  [[nodiscard]] Nodes nodes() const { return {cells_, labels_}; }
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  /// For each node, the labelled nodes at or below it.
  [[nodiscard]] std::vector<std::uint32_t> labels_below() const;

  /// Calls visit(symbol, child), in the alphabet's order, for each transition out of `state` in
  /// `cells`: this tree's, or a folded copy of them.
  template <typename Visit>
  void for_each_transition(std::span<const Cell> cells, Node state, Visit visit) const {
    descend(cells, state, 0, bits_, visit);
  }

 private:
  template <typename Visit>
  static void descend(std::span<const Cell> cells, Node node, unsigned code, int bits_left,
                      Visit& visit) {
    for (unsigned bit = 0; bit < 2; ++bit) {
      const Node child = child_of(cells[node], bit);
      if (child == kNoNode) continue;
      if (bits_left == 1) {
        visit(static_cast<Symbol>(2 * code + bit), child);
      } else {
        descend(cells, child, 2 * code + bit, bits_left - 1, visit);
      }
    }
  }

  void clear();
  void add(std::size_t index);
  void add_trace(std::size_t index);
  /// The end of the path from `node`, which is made where it is missing.
  Node extend(Node node, Word word, Cell path_flags, Cell end_flags);
  Node child_or_new(Node node, unsigned bit, Cell flags);
  /// False if the node has another label.
  bool set_label(Node node, Label label);
  /// False if the context stopped a large one.
  bool put_in_preorder();

  const Sample* sample_;
  int bits_;
  std::vector<Cell> cells_;
  std::vector<Label> labels_;
  bool whole_ = true;
  std::function<bool()> stop_test_;
};

}  // namespace nerode::merge
