#include "kernel/runner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "core/rounding.hpp"
#include "kernel/pattern_dfas.hpp"
#include "simd/draw_targets.hpp"

namespace nerode {
namespace {

constexpr double kCyclesBetweenPolls = 5e7;
constexpr std::size_t kTableStrings = 8;
constexpr std::size_t kMaxPhraseEntries = 1 << 17;  // Stays in the second-level cache.

std::size_t count_phrases(std::size_t symbols, std::size_t max_length) {
  std::size_t phrases = 1;
  for (std::size_t length = 0; length < max_length; ++length) phrases = phrases * symbols + 1;
  return phrases;
}

std::size_t longest_in_block(std::span<const Word> words, std::size_t first, std::size_t width) {
  std::size_t longest = 0;
  for (const Word word : words.subspan(first, std::min(width, words.size() - first))) {
    longest = std::max(longest, word.size());
  }
  return longest;
}

/// Symbols read when blocks of `width` words each take as long as their longest.
double padded_symbols(std::span<const Word> words, std::size_t width) {
  std::size_t symbols = 0;
  for (std::size_t first = 0; first < words.size(); first += width) {
    symbols += width * longest_in_block(words, first, width);
  }
  return static_cast<double>(symbols);
}

/// Lays blocks of words out step by step, all ending together, and returns where each starts.
template <typename Step, typename Encode>
std::vector<std::size_t> interleave(std::span<const Word> words, std::size_t width,
                                    std::size_t phrase_length, Step padding, Encode encode,
                                    std::vector<Step>& steps) {
  std::vector<std::size_t> starts{0};
  for (std::size_t first = 0; first < words.size(); first += width) {
    const std::size_t length = divide_up(longest_in_block(words, first, width), phrase_length);
    steps.resize(steps.size() + length * width, padding);
    for (std::size_t lane = 0; lane < width && first + lane < words.size(); ++lane) {
      std::size_t place = steps.size() + lane;
      for (Word rest = words[first + lane]; !rest.empty();) {
        const Word phrase = rest.last(std::min(phrase_length, rest.size()));
        steps[place -= width] = static_cast<Step>(encode(phrase));
        rest = rest.first(rest.size() - phrase.size());
      }
    }
    starts.push_back(steps.size());
  }
  return starts;
}

}  // namespace

RunPlan plan_run(const DfaFamily& family, std::span<const Word> words) {
  const auto transitions = static_cast<double>(family.transitions());
  const auto count = static_cast<double>(words.size());
  const double drawing = (50 * static_cast<double>(family.symbols()) + 3 * transitions) /
                         (family.symbols() < simd::DfaDraw::kFewestSymbols ? 1 : 2.5);
  RunPlan best;
  const auto consider = [&](RunPlan::Way way, std::size_t symbols_per_step, double cycles) {
    if (best.cycles_per_dfa == 0 || cycles < best.cycles_per_dfa) {
      best = {way, symbols_per_step, cycles};
    }
  };

  const double steps = padded_symbols(words, kTableStrings);
  for (std::size_t length = 1; length <= 16; ++length) {
    const std::size_t entries = count_phrases(family.symbols(), length) * family.states();
    if (length > 1 && entries > kMaxPhraseEntries) break;
    const double look_up = entries <= 1 << 14 ? 1 : 1.8;
    consider(RunPlan::Way::table, length,
             drawing + 1.3 * static_cast<double>(entries) + 2.5 * count +
                 look_up * steps / static_cast<double>(length));
  }
  if (family.transitions() <= simd::shuffle_capacity() && family.symbols() > 0) {
    const auto pieces = static_cast<double>(divide_up(family.transitions(), 16));
    consider(
        RunPlan::Way::shuffle, 1,
        drawing + 0.5 * count + padded_symbols(words, simd::kShuffleStrings) * 3 * pieces / 100);
  }
  if (dynamic_cast<const PatternDfas*>(&family) != nullptr &&
      std::max(family.symbols(), PatternDfas::kMostRows * family.states()) <=
          simd::shuffle_capacity()) {
    const auto pieces = static_cast<double>(std::bit_ceil(divide_up(family.symbols(), 16)) +
                                            2 * divide_up(family.states(), 8));
    consider(RunPlan::Way::classes, 1,
             50 * static_cast<double>(family.symbols()) + 0.5 * count +
                 padded_symbols(words, simd::kShuffleStrings) * 3 * pieces / 100);
  }
  if (dynamic_cast<const RandomDfas*>(&family) != nullptr) {
    consider(RunPlan::Way::on_demand, 1, 45 * (padded_symbols(words, 1) + 1));
  }
  return best;
}

Runner::Runner(const DfaFamily& family, std::span<const Word> words, bool acceptance)
    : family_(family),
      words_(words),
      acceptance_(acceptance),
      plan_(plan_run(family, words)),
      outputs_(family.states()) {
  const std::size_t states = family.states();
  std::ranges::iota(outputs_, 0);
  if (plan_.way == RunPlan::Way::on_demand) return;

  table_.resize(count_phrases(family.symbols(), plan_.symbols_per_step) * states);
  std::copy_n(outputs_.begin(), states, table_.begin());  // The empty phrase moves nowhere.
  if (plan_.way != RunPlan::Way::table) {
    const std::size_t scale = plan_.way == RunPlan::Way::shuffle ? states : 1;
    const auto encode = [&](Word phrase) { return phrase.front() * scale; };
    starts_ =
        interleave(words, simd::kShuffleStrings, 1, simd::kShufflePadding, encode, byte_steps_);
  } else {
    const auto encode = [&](Word phrase) {
      std::size_t number = 0;
      for (const Symbol symbol : phrase) number = number * family.symbols() + symbol + 1;
      return number * states;
    };
    starts_ = interleave(words, kTableStrings, plan_.symbols_per_step, 0U, encode, table_steps_);
  }
}

simd::EndStates Runner::run(std::uint64_t first_dfa, std::size_t dfas, const Context& context) {
  numbers_.resize(dfas);
  std::ranges::iota(numbers_, first_dfa);
  return run(numbers_, context);
}

simd::EndStates Runner::run(std::span<const std::uint64_t> dfas, const Context& context) {
  // An odd number of cache lines, so that a column of the panel does not crowd one cache set.
  const std::size_t stride = round_up(words_.size(), simd::kShuffleStrings) + 32;
  ends_.resize(std::max(ends_.size(), dfas.size() * stride + simd::kEndStateSlack));
  const simd::EndStates ends{ends_.data(), stride};
  const auto between_polls =
      static_cast<std::size_t>(1 + kCyclesBetweenPolls / plan_.cycles_per_dfa);
  for (std::size_t first = 0; first < dfas.size(); first += between_polls) {
    if (context.should_stop()) throw Interrupted();
    const std::size_t end = std::min(first + between_polls, dfas.size());
    const std::span own = dfas.subspan(first, end - first);
    if (plan_.way == RunPlan::Way::shuffle) {
      run_by_shuffle(own, {ends.under(first), stride});
    } else if (plan_.way == RunPlan::Way::on_demand) {
      run_on_demand(own, {ends.under(first), stride});
    } else {
      const auto run_one =
          plan_.way == RunPlan::Way::table ? &Runner::run_by_table : &Runner::run_by_classes;
      for (std::size_t dfa = first; dfa < end; ++dfa) {
        draw_outputs(dfas[dfa]);
        (this->*run_one)(dfas[dfa], ends.under(dfa));
      }
    }
  }
  return ends;
}

void Runner::draw_outputs(std::uint64_t dfa) {
  if (acceptance_) dynamic_cast<const RandomDfas&>(family_).write_accepting(dfa, outputs_);
}

void Runner::run_by_shuffle(std::span<const std::uint64_t> dfas, simd::EndStates ends) {
  const std::span next = std::span(table_).subspan(family_.states());
  byte_dfas_.resize(dfas.size());
  for (std::size_t dfa = 0; dfa < dfas.size(); ++dfa) {
    family_.write_transitions(dfas[dfa], next);
    draw_outputs(dfas[dfa]);
    std::ranges::copy(next, byte_dfas_[dfa].next.begin());
    std::ranges::copy(outputs_, byte_dfas_[dfa].output.begin());
  }
  for (std::size_t block = 0; block + 1 < starts_.size(); ++block) {
    simd::run_by_shuffle(byte_dfas_, family_.states(), family_.transitions(), byte_steps_of(block),
                         ends.from(block * simd::kShuffleStrings));
  }
}

void Runner::run_by_classes(std::uint64_t dfa, std::uint16_t* ends) {
  const simd::ClassedDfa classed = dynamic_cast<const PatternDfas&>(family_).classed(dfa);
  std::array<std::uint8_t, simd::kShuffleStrings> bytes{};
  for (std::size_t block = 0; block + 1 < starts_.size(); ++block, ends += bytes.size()) {
    simd::run_by_classes(classed, byte_steps_of(block), bytes.data());
    std::ranges::copy(bytes, ends);
    if (acceptance_)
      std::ranges::transform(bytes, ends, [&](std::uint8_t end) { return outputs_[end]; });
  }
}

void Runner::run_by_table(std::uint64_t dfa, std::uint16_t* ends) {
  const std::size_t states = family_.states();
  std::uint16_t* const table = table_.data();
  family_.write_transitions(dfa, {table + states, family_.transitions()});
  std::uint16_t* longer = table + states + family_.transitions();
  for (const std::uint16_t* shorter = table + states; longer != table + table_.size();
       shorter += states) {
    for (std::size_t symbol = 0; symbol < family_.symbols(); ++symbol, longer += states) {
      const std::uint16_t* next = table + (symbol + 1) * states;
      for (std::size_t state = 0; state < states; ++state) longer[state] = next[shorter[state]];
    }
  }

  const std::uint32_t* step = table_steps_.data();
  for (std::size_t block = 1; block < starts_.size(); ++block) {
    std::array<std::uint32_t, kTableStrings> at{};
    for (const auto* end = table_steps_.data() + starts_[block]; step != end;
         step += kTableStrings) {
      for (std::size_t lane = 0; lane < kTableStrings; ++lane) {
        at[lane] = table[step[lane] + at[lane]];
      }
    }
    for (const std::uint32_t state : at) *ends++ = outputs_[state];
  }
}

void Runner::run_on_demand(std::span<const std::uint64_t> dfas, simd::EndStates ends) {
  const auto& random = dynamic_cast<const RandomDfas&>(family_);
  std::vector<std::uint16_t> own(dfas.size());
  for (std::size_t place = 0; place < words_.size(); ++place) {
    random.write_ends(dfas, words_[place], own);
    for (std::size_t dfa = 0; dfa < dfas.size(); ++dfa) ends.under(dfa)[place] = own[dfa];
  }
  for (std::size_t dfa = 0; dfa < dfas.size() && acceptance_; ++dfa) {
    draw_outputs(dfas[dfa]);
    for (std::uint16_t& end : std::span(ends.under(dfa), words_.size())) end = outputs_[end];
  }
}

}  // namespace nerode
