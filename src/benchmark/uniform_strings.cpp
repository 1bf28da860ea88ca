#include "nerode/benchmark/uniform_strings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "benchmark/word_set.hpp"
#include "core/rounding.hpp"
#include "nerode/automata/depth.hpp"
#include "nerode/core/error.hpp"

namespace nerode {
namespace {

constexpr std::size_t kLengthsPastDepth = 40;
constexpr std::size_t kMostShares = std::size_t{1} << 27;

}  // namespace

UniformStrings::UniformStrings(const Dfa& target)
    : target_(target.completed(target.alphabet())),
      longest_(depths(target_).back().length + kLengthsPastDepth) {
  const std::size_t states = target_.states();
  shares_.resize(target_.labelling().size());
  if (states * (longest_ + 1) * shares_.size() > kMostShares) {
    throw InputError(fmt::format(
        "{} states times {} lengths of test strings times {} classes is past the limit of {}",
        states, longest_ + 1, shares_.size(), kMostShares));
  }
  for (std::size_t number = 0; number < shares_.size(); ++number) {
    std::vector<long double>& shares = shares_[number];
    shares.reserve(states * (longest_ + 1));
    for (State state = 0; state < states; ++state) {
      shares.push_back(target_.label(state) == nth_label(number) ? 1 : 0);
    }
    for (std::size_t shorter = 0; shorter < longest_; ++shorter) {
      for (State state = 0; state < states; ++state) {
        long double sum = 0;
        for (Symbol symbol = 0; symbol < target_.symbols(); ++symbol) {
          sum += shares[shorter * states + target_.next(state, symbol)];
        }
        shares.push_back(sum / std::max<std::size_t>(target_.symbols(), 1));
      }
    }
  }
}

std::vector<Symbol> UniformStrings::draw(Label label, std::size_t length, Random& random) const {
  std::vector<Symbol> word(length);
  State state = 0;
  for (Symbol& chosen : word) {
    long double left = shares(label, length)[state] * target_.symbols() * random.uniform();
    const long double* const after = shares(label, --length);
    // Whatever the rounding, the choice is a symbol after which the class is still in reach.
    for (Symbol symbol = 0; symbol < target_.symbols() && left >= 0; ++symbol) {
      const long double share = after[target_.next(state, symbol)];
      if (share > 0) chosen = symbol;
      left -= share;
    }
    state = target_.next(state, chosen);
  }
  return word;
}

Sample UniformStrings::test_sample(const Sample& seen, std::size_t count, Random& random) const {
  WordSet used;
  for (std::size_t index = 0; index < seen.size(); ++index) used.insert(seen[index]);
  const auto draw_new = [&](Label label, std::size_t length, std::size_t wanted) {
    Strings drawn;
    for (std::size_t tries = 8 + 2 * wanted; tries > 0 && drawn.size() < wanted; --tries) {
      const std::vector<Symbol> word = draw(label, length, random);
      if (used.insert(word)) drawn.push_back(word);
    }
    return drawn;
  };

  Strings strings;
  std::vector<Label> labels;
  // Spreads the strings over the lengths that have all of `classes`. Longer ones make up for those
  // that run out.
  const auto add_classes = [&](std::span<const Label> classes) {
    std::vector<std::size_t> lengths;
    for (std::size_t length = 0; length <= longest_; ++length) {
      const auto has_length = [&](Label label) { return exists(label, length); };
      if (std::ranges::all_of(classes, has_length)) lengths.push_back(length);
    }
    std::size_t added = 0;
    for (std::size_t turn = 0; turn < lengths.size(); ++turn) {
      std::size_t wanted = count * (turn + 1) / lengths.size() - added;
      wanted = std::min(wanted, divide_up(count - added, lengths.size() - turn));
      std::vector<Strings> drawn;
      for (const Label label : classes) {
        wanted = drawn.emplace_back(draw_new(label, lengths[turn], wanted)).size();
      }
      for (std::size_t place = 0; place < classes.size(); ++place) {
        for (std::size_t index = 0; index < wanted; ++index) strings.push_back(drawn[place][index]);
        labels.resize(strings.size(), classes[place]);
      }
      added += wanted;
    }
  };
  std::vector<Label> all_classes;
  for (std::size_t number = shares_.size(); number-- > 0;) all_classes.push_back(nth_label(number));
  add_classes(all_classes);
  if (strings.empty()) {
    for (const Label& label : all_classes) add_classes({&label, 1});
  }
  return {target_.alphabet(), std::move(strings), std::move(labels), {}, target_.labelling()};
}

}  // namespace nerode
