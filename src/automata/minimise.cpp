#include "nerode/automata/minimise.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace nerode {
namespace {

/// States in blocks. Each block is a range of `order_`, with its marked states first.
class Partition {
 public:
  explicit Partition(std::size_t states)
      : order_(states), place_(states), block_of_(states), blocks_{{0, 0, states}} {
    std::ranges::iota(order_, 0);
    std::ranges::iota(place_, 0);
  }

  [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }
  [[nodiscard]] State block_of(State state) const { return block_of_[state]; }
  [[nodiscard]] std::span<const State> members(std::size_t block) const {
    return {order_.data() + blocks_[block].begin, order_.data() + blocks_[block].end};
  }

  /// At most once for a state between splits.
  void mark(State state) {
    Block& block = blocks_[block_of_[state]];
    if (block.unmarked == block.begin) touched_.push_back(block_of_[state]);
    const State displaced = order_[block.unmarked++];
    std::swap(order_[place_[state]], order_[place_[displaced]]);
    std::swap(place_[state], place_[displaced]);
  }

  /// Parts marked from unmarked states. The smaller part becomes the new block.
  void split() {
    for (const State index : touched_) {
      const auto [begin, middle, end] = blocks_[index];
      Block larger{begin, begin, middle};
      Block smaller{middle, middle, end};
      if (middle - begin < end - middle) std::swap(larger, smaller);
      blocks_[index] = larger;
      if (smaller.begin == smaller.end) continue;
      blocks_.push_back(smaller);
      const auto added = static_cast<State>(blocks() - 1);
      for (const State state : members(added)) block_of_[state] = added;
    }
    touched_.clear();
  }

 private:
  struct Block {
    std::size_t begin, unmarked, end;
  };
  std::vector<State> order_, place_, block_of_;
  std::vector<Block> blocks_;
  std::vector<State> touched_;
};

/// For each target and symbol, a linked list of the states that lead there.
struct Predecessors {
  explicit Predecessors(const Dfa& dfa)
      : first(dfa.states() * dfa.symbols(), kNoState), following(first.size()) {
    for (State state = 0; state < dfa.states(); ++state) {
      for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
        State& head = first[dfa.next(state, symbol) * dfa.symbols() + symbol];
        following[state * dfa.symbols() + symbol] = std::exchange(head, state);
      }
    }
  }
  std::vector<State> first, following;
};

/// Parts the states that differ in a label or an output, one bit of its number at a time.
Partition first_partition(const Dfa& dfa) {
  Partition partition(dfa.states());
  const auto split_by = [&](const auto& label_at) {
    for (std::size_t bit = 1; bit <= dfa.labelling().size(); bit *= 2) {
      for (State state = 0; state < dfa.states(); ++state) {
        if ((number_of(label_at(state)) & bit) != 0) partition.mark(state);  // Unknown has all.
      }
      partition.split();
    }
  };
  split_by([&](State state) { return dfa.label(state); });
  for (Symbol symbol = 0; dfa.is_mealy() && symbol < dfa.symbols(); ++symbol) {
    split_by([&](State state) { return dfa.output(state, symbol); });
  }
  return partition;
}

void refine(const Dfa& dfa, Partition& partition) {
  const Predecessors predecessors(dfa);
  std::vector<State> splitter;
  // Block 0 is the complement of the others, so it splits nothing that they do not.
  for (std::size_t block = 1; block < partition.blocks(); ++block) {
    splitter.assign(partition.members(block).begin(), partition.members(block).end());
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      for (const State target : splitter) {
        for (State source = predecessors.first[target * dfa.symbols() + symbol]; source != kNoState;
             source = predecessors.following[source * dfa.symbols() + symbol]) {
          partition.mark(source);
        }
      }
      partition.split();
    }
  }
}

Dfa reachable_quotient(const Dfa& dfa, const Partition& partition) {
  Dfa quotient = dfa.blank(dfa.alphabet());
  std::vector<State> number(partition.blocks(), kNoState);
  std::vector<State> representatives{0};
  number[partition.block_of(0)] = 0;
  for (State state = 0; state < quotient.states(); ++state) {
    quotient.copy_labels(state, dfa, representatives[state]);
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const State target = dfa.next(representatives[state], symbol);
      State& numbered = number[partition.block_of(target)];
      if (numbered == kNoState) {
        numbered = quotient.add_state();
        representatives.push_back(target);
      }
      quotient.set_next(state, symbol, numbered);
    }
  }
  return quotient;
}

}  // namespace

Dfa minimise(const Dfa& dfa) {
  const Dfa complete = dfa.completed(dfa.alphabet());
  Partition partition = first_partition(complete);
  refine(complete, partition);
  return reachable_quotient(complete, partition);
}

}  // namespace nerode
