#include "grow/class_share.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace nerode::grow {

bool may_be_uniform(const Sample& sample) {
  constexpr double kSpareNats = 0.3;
  const auto symbols = static_cast<double>(sample.alphabet().size());
  for (std::size_t number = 0; number < sample.labelling().size(); ++number) {
    std::unordered_map<std::uint32_t, double> pairs;
    std::vector<double> firsts(sample.alphabet().size());
    double strings = 0;
    for (std::size_t row = 0; row < sample.size(); ++row) {
      if (sample.labels()[row] != nth_label(number)) continue;
      ++strings;
      for (std::size_t place = 1; place < sample[row].size(); ++place) {
        ++firsts[sample[row][place - 1]];
        ++pairs[std::uint32_t{sample[row][place - 1]} << 16 | sample[row][place]];
      }
    }
    double told = -static_cast<double>(pairs.size());  // By chance alone.
    for (const auto& [pair, count] : pairs)
      told += count * std::log(count * symbols / firsts[pair >> 16]);
    if (told < strings * (std::log(sample.labelling().size()) + kSpareNats)) return true;
  }
  return false;
}

ClassShare::ClassShare(const Table& table, std::vector<double> inside, std::size_t length)
    : states_(table.states()), through_(states_ * states_) {
  const std::vector<Flow> flows = flows_of(SymbolClasses(table));
  // For each number of symbols still to come, each state's share of them that end inside.
  std::vector<double> ahead = std::move(inside);
  ahead.resize((length + 1) * states_);
  for (std::size_t left = 0; left < length; ++left) {
    for (const Flow& flow : flows)
      ahead[(left + 1) * states_ + flow.source] += flow.share * ahead[left * states_ + flow.target];
  }
  share_ = ahead[length * states_];

  std::vector<double> here(states_);
  std::vector<double> later(states_);
  here[0] = 1 / static_cast<double>(table.symbols);
  for (std::size_t left = length; left-- > 0; here.swap(later)) {
    for (std::size_t state = 0; state < states_; ++state) {
      for (std::size_t target = 0; target < states_; ++target)
        through_[state * states_ + target] += here[state] * ahead[left * states_ + target];
    }
    std::ranges::fill(later, 0);
    for (const Flow& flow : flows) later[flow.target] += flow.share * here[flow.source];
  }
}

}  // namespace nerode::grow
