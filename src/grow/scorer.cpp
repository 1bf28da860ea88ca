#include "grow/scorer.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "simd/run_by_shuffle.hpp"

namespace nerode::grow {
namespace {

using simd::kShuffleStrings;

constexpr std::size_t kShuffleLimit = 128;

simd::ClassedDfa classed_dfa(const SymbolClasses& classes) {
  const std::size_t states = classes.table.states();
  simd::ClassedDfa classed{classes.class_of.size(), classes.table.next.size()};
  for (std::size_t state = 0; state < states; ++state) {
    for (std::size_t column = 0; column < classes.sizes.size(); ++column)
      classed.next[column * states + state] = classes.table.row(state)[column];
  }
  for (std::size_t symbol = 0; symbol < classes.class_of.size(); ++symbol)
    classed.row_of_symbol[symbol] = classes.class_of[symbol] * states;
  return classed;
}

/// The last column is for the padding before a string, which leaves it in the first state.
std::vector<std::uint8_t> padded_columns(const Table& table) {
  std::vector<std::uint8_t> columns((table.symbols + 1) * kShuffleLimit);
  for (std::size_t state = 0; state < table.states(); ++state) {
    for (std::size_t symbol = 0; symbol < table.symbols; ++symbol)
      columns[symbol * kShuffleLimit + state] = table.row(state)[symbol];
  }
  return columns;
}

}  // namespace

Scorer::Scorer(const Sample& sample)
    : classes_(sample.labelling().size()),
      symbols_(std::max<std::size_t>(sample.alphabet().size(), 1)),
      strings_of_length_((std::min(sample.strings().max_length(), kLongestCounted) + 1) *
                         classes_) {
  std::vector<std::size_t> order(sample.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t row) { return sample[row].size(); });
  for (std::size_t first = 0; first < order.size(); first += blocks_.back().strings) {
    const std::size_t longest = sample[order[first]].size();
    Block& block = blocks_.emplace_back(Block{steps_.size(), longest * kShuffleStrings, first});
    steps_.resize(steps_.size() + block.steps, static_cast<Symbol>(symbols_));
    for (; block.strings < kShuffleStrings && first + block.strings < order.size();
         ++block.strings) {
      const std::size_t row = order[first + block.strings];
      std::size_t step =
          block.first_step + (longest - sample[row].size()) * kShuffleStrings + block.strings;
      for (const Symbol symbol : sample[row])
        steps_[std::exchange(step, step + kShuffleStrings)] = symbol;
      labels_.push_back(number_of(sample.labels()[row]));
      ++strings_of_length_[std::min(sample[row].size(), kLongestCounted) * classes_ +
                           labels_.back()];
    }
  }
  if (symbols_ > kShuffleLimit) return;
  for (const Symbol symbol : steps_)
    byte_steps_.push_back(symbol == symbols_ ? simd::kShufflePadding : symbol);
}

std::vector<std::uint32_t> Scorer::count_ends(const Table& table, const SymbolClasses& classes,
                                              std::size_t stride, std::size_t& work) const {
  const bool small = symbols_ <= kShuffleLimit && classes.table.next.size() <= kShuffleLimit;
  const bool by_shuffles = small && simd::shuffle_capacity() > 0;
  work += (steps_.size() / (small ? 12 : 3) + labels_.size() / 2) / stride + 4 * table.next.size();
  const std::size_t states = table.states();
  const simd::ClassedDfa classed = by_shuffles ? classed_dfa(classes) : simd::ClassedDfa{};
  const std::vector<std::uint8_t> columns =
      by_shuffles ? std::vector<std::uint8_t>() : padded_columns(table);

  // Neighbours often end alike, and would wait for one counter.
  constexpr std::size_t kCopies = 4;
  std::vector<std::uint32_t> counts(kCopies * states * classes_);
  for (std::size_t place = stride / 2; place < blocks_.size(); place += stride) {
    const Block& block = blocks_[place];
    std::array<std::uint8_t, kShuffleStrings> ends{};
    if (by_shuffles)
      simd::run_by_classes(classed, std::span(byte_steps_).subspan(block.first_step, block.steps),
                           ends.data());
    for (std::size_t first = 0; !by_shuffles && first < block.strings; first += 8) {
      std::array<std::size_t, 8> at{};
      const std::uint8_t* const next = columns.data();
      for (std::size_t step = block.first_step + first; step < block.first_step + block.steps;
           step += kShuffleStrings) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < at.size(); ++lane)
          at[lane] = next[steps_[step + lane] * kShuffleLimit + at[lane]];
      }
      std::ranges::copy(at, ends.begin() + first);
    }
    for (std::size_t lane = 0; lane < block.strings; ++lane) {
      ++counts[(ends[lane] * classes_ + labels_[block.first_string + lane]) * kCopies +
               lane % kCopies];
    }
  }
  for (std::size_t place = 0; place < states * classes_; ++place)
    counts[place] =
        std::accumulate(&counts[place * kCopies], &counts[place * kCopies] + kCopies, 0U);
  counts.resize(states * classes_);
  return counts;
}

std::vector<double> Scorer::expected_ends(const SymbolClasses& classes) const {
  const std::size_t states = classes.table.states();
  const std::vector<Flow> flows = flows_of(classes);
  std::vector<double> shares(states);
  std::vector<double> ending(states * classes_);
  std::vector<double> longer(states);
  shares[0] = 1;
  for (std::size_t first = 0; first < strings_of_length_.size(); first += classes_) {
    for (std::size_t label = 0; label < classes_; ++label) {
      const double strings = strings_of_length_[first + label];
      for (std::size_t state = 0; strings > 0 && state < states; ++state)
        ending[state * classes_ + label] += strings * shares[state];
    }
    std::ranges::fill(longer, 0);
    for (const Flow& flow : flows) longer[flow.target] += flow.share * shares[flow.source];
    shares.swap(longer);
  }
  return ending;
}

// Against uniform strings: a class's strings that end in its states are uniform there, and so are
// the rest.
double Scorer::log_odds_of_strings(const SymbolClasses& classes,
                                   std::span<const std::uint32_t> counts) const {
  const std::size_t states = classes.table.states();
  std::vector<std::size_t> class_of_state(states);
  struct Sides {
    std::array<double, 2> strings = {};
    std::array<double, 2> expected = {};
  };
  std::vector<Sides> sides(classes_);
  for (std::size_t state = 0; state < states; ++state) {
    const auto own = counts.subspan(state * classes_, classes_);
    class_of_state[state] = std::ranges::max_element(own) - own.begin();
    for (std::size_t label = 0; label < classes_; ++label)
      sides[label].strings[label == class_of_state[state] ? 1 : 0] += own[label];
  }
  const std::vector<double> ending = expected_ends(classes);
  for (std::size_t place = 0; place < ending.size(); ++place) {
    sides[place % classes_]
        .expected[place % classes_ == class_of_state[place / classes_] ? 1 : 0] += ending[place];
  }
  double sum = 0;
  for (const auto& [strings, expected] : sides) {
    for (const std::size_t side : {0, 1})
      sum += strings[side] > 0
                 ? strings[side] * std::log(strings[side] / std::max(expected[side], 1e-300))
                 : 0;
  }
  return sum;
}

std::size_t Scorer::errors(std::span<const std::uint32_t> counts) const {
  std::size_t all = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  for (; !counts.empty(); counts = counts.subspan(classes_))
    all -= std::ranges::max(counts.first(classes_));
  return all;
}

bool Scorer::surely_has_more_errors(const Table& table, std::size_t usual,
                                    std::size_t& work) const {
  constexpr std::size_t kStride = 12;
  if (blocks_.size() < 2 * kStride) return false;
  const double expected = static_cast<double>(usual) / kStride;
  return static_cast<double>(errors(count_ends(table, SymbolClasses(table), kStride, work))) >
         expected + 3 * std::sqrt(expected) + 4;
}

Candidate Scorer::scored(const Table& table, Explains explains, std::size_t& work) const {
  Candidate candidate{table.trimmed()};
  const SymbolClasses classes(candidate.table);
  const std::size_t transitions = classes.table.next.size();
  candidate.counts = count_ends(candidate.table, classes, 1, work);
  candidate.score = log_chance_of_labels<std::uint32_t>(candidate.counts, classes_) *
                        (explains == Explains::strings ? kWeightOfLabels : 1) -
                    description_length(classes);
  if (explains == Explains::strings)
    candidate.score += kWeightOfStrings * log_odds_of_strings(classes, candidate.counts);
  work += transitions * (candidate.table.states() + 30) + 2000;
  return candidate;
}

}  // namespace nerode::grow
