#pragma once

#include <algorithm>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

#include "core/rounding.hpp"
#include "kernel/random_dfas.hpp"
#include "kernel/runner.hpp"
#include "nerode/kernel/features.hpp"

namespace nerode {

/// A sample's strings by length, in blocks that run well together. It refers to the sample.
class WordBlocks {
 public:
  static constexpr std::size_t kBlock = 2048;

  /// Without an alphabet size, the spec takes `alphabet_size`.
  WordBlocks(const Sample& sample, const KernelSpec& spec, std::size_t alphabet_size)
      : spec_(spec), order_(sample.size()) {
    spec_.alphabet_size = spec.alphabet_size.value_or(std::max(alphabet_size, 1UZ));
    std::ranges::iota(order_, 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t row) { return sample[row].size(); });
    for (const std::size_t row : order_) words_.push_back(sample[row]);
    for (const std::string& text : sample.alphabet().texts()) hashes_.push_back(hash_text(text));
  }

  [[nodiscard]] std::size_t count() const { return divide_up(words_.size(), kBlock); }
  [[nodiscard]] std::span<const std::size_t> rows(std::size_t block) const {
    return std::span(order_).subspan(block * kBlock,
                                     std::min(kBlock, words_.size() - block * kBlock));
  }

  /// Calls visit(place in `dfas`, end states of the block's words) for each DFA, in order.
  void run(std::size_t block, std::span<const DfaId> dfas, const Context& context,
           const auto& visit) const {
    constexpr std::size_t kDfasAtOnce = 32;
    const std::span words = std::span(words_).subspan(block * kBlock, rows(block).size());
    std::vector<std::uint64_t> numbers;
    for (std::size_t place = 0; place < dfas.size();) {
      const std::uint64_t states = dfas[place].states;
      const auto family = random_dfas(spec_, context.seed, states, hashes_);
      Runner runner(*family, words, false);
      const auto has_that_size = [&](std::size_t at) {
        return at < dfas.size() && dfas[at].states == states;
      };
      while (has_that_size(place)) {
        numbers.clear();
        while (numbers.size() < kDfasAtOnce && has_that_size(place + numbers.size()))
          numbers.push_back(dfas[place + numbers.size()].number);
        const simd::EndStates ends = runner.run(numbers, context);
        for (std::size_t dfa = 0; dfa < numbers.size(); ++dfa) visit(place++, ends.under(dfa));
      }
    }
  }

 private:
  KernelSpec spec_;
  std::vector<std::size_t> order_;
  std::vector<Word> words_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace nerode
