#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "nerode/automata/minimise.hpp"
#include "nerode/automata/random_dfa.hpp"
#include "support/samples.hpp"

namespace nerode::testing {

/// Strings labelled by a random automaton.
inline Sample random_problem(std::size_t states, std::size_t symbols, std::size_t strings,
                             std::size_t max_length, Random& random) {
  const Dfa target = random_dfa(numbers(symbols), states, random);
  const Sample bare(target.alphabet(), random_strings(strings, symbols, 0, max_length, random));
  return {bare.alphabet(), bare.strings(), target.classify(bare)};
}

/// The merge engine's slow twin: a partition of the prefixes, which are numbered in shortlex order.
/// A block goes by its first prefix.
class PlainPartition {
 public:
  static constexpr int kNone = -1;

  explicit PlainPartition(const Sample& sample, bool positives_only = false)
      : alphabet_(sample.alphabet()) {
    const auto shortlex = [](const auto& left, const auto& right) {
      return shortlex_less(left, right);
    };
    std::map<std::vector<Symbol>, int, decltype(shortlex)> ids{{{}, 0}};
    std::map<std::vector<Symbol>, Label> ends;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      if (positives_only && sample.labels()[i] != Label::positive) continue;
      std::vector<Symbol> word(sample[i].begin(), sample[i].end());
      for (ends[word] = sample.labels()[i]; !word.empty(); word.pop_back()) ids[word];
    }
    next_.assign(ids.size() * alphabet_.size(), kNone);
    for (auto& [word, id] : ids) {
      id = static_cast<int>(blocks_.size());
      blocks_.push_back(id);
      labels_.push_back(ends.contains(word) ? ends[word] : Label::unknown);
      if (!word.empty()) slot(ids.at({word.begin(), word.end() - 1}), word.back()) = id;
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(blocks_.size()); }
  [[nodiscard]] int block(int prefix) const {
    return prefix == kNone || blocks_[prefix] == prefix ? prefix : block(blocks_[prefix]);
  }
  [[nodiscard]] int next(int prefix, std::size_t symbol) const {
    return block(next_[block(prefix) * alphabet_.size() + symbol]);
  }
  [[nodiscard]] int labelled_blocks() const {
    int count = 0;
    for (int i = 0; i < size(); ++i) count += block(i) == i && labels_[i] != Label::unknown ? 1 : 0;
    return count;
  }

  /// False, with the partition spoilt, if a positive meets a negative.
  bool merge(int one, int other) {
    const int kept = std::min(block(one), block(other));
    const int gone = std::max(block(one), block(other));
    if (kept == gone) return true;
    blocks_[gone] = kept;
    if (labels_[kept] == Label::unknown) labels_[kept] = labels_[gone];
    if (labels_[gone] != Label::unknown && labels_[gone] != labels_[kept]) return false;
    for (std::size_t symbol = 0; symbol < alphabet_.size(); ++symbol) {
      const int child = slot(gone, symbol);
      if (child == kNone) continue;
      if (next(kept, symbol) == kNone) slot(block(kept), symbol) = child;
      if (!merge(next(kept, symbol), child)) return false;
    }
    return true;
  }

  [[nodiscard]] Dfa dfa() const {
    Dfa quotient(alphabet_, size());
    for (int i = 0; i < size(); ++i) {
      quotient.set_accepting(i, labels_[block(i)] == Label::positive);
      for (Symbol symbol = 0; symbol < alphabet_.size(); ++symbol) {
        if (next(i, symbol) != kNone) quotient.set_next(i, symbol, next(i, symbol));
      }
    }
    return minimise(quotient);
  }

 private:
  int& slot(int prefix, std::size_t symbol) { return next_[prefix * alphabet_.size() + symbol]; }

  Alphabet alphabet_;
  std::vector<int> blocks_, next_;
  std::vector<Label> labels_;
};

}  // namespace nerode::testing
