#include "nerode/benchmark/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/benchmark/score.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMostLengthGroups = 40;
constexpr std::size_t kUsualListedStrings = std::size_t{1} << 17;
constexpr std::size_t kMostListedStrings = std::size_t{1} << 23;

double fraction_of(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::string fraction_text(double fraction) {
  // Only a faultless model may show 1.
  return fmt::format("{:.6f}", fraction < 1 ? std::min(fraction, 0.999999) : fraction);
}

void add_accuracy_by_length(const Sample& test, std::span<const Label> answers,
                            std::vector<Fact>& facts) {
  std::size_t width = 1;
  const std::size_t longest = test.strings().max_length();
  while (longest / width > kMostLengthGroups) width *= 10;
  std::vector<Tally> groups(longest / width + 1);
  for (std::size_t row = 0; row < test.size(); ++row) {
    groups[test[row].size() / width].add(test.labels()[row], answers[row]);
  }
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::int64_t strings = groups[group].positives + groups[group].negatives;
    const std::int64_t right = groups[group].accepted_positives + groups[group].rejected_negatives;
    if (strings == 0) continue;
    const std::size_t first = group * width;
    facts.push_back(
        {width == 1 ? fmt::format("accuracy_at_length_{}", first)
                    : fmt::format("accuracy_at_length_{}_to_{}", first, first + width - 1),
         fmt::format("{} ({} of {})", fraction_text(fraction_of(right, strings)), right, strings)});
  }
}

void add_accuracy(const Sample& test, std::span<const Label> answers, std::vector<Fact>& facts) {
  const Tally all = tally(test.labels(), answers);
  const std::int64_t strings = all.positives + all.negatives;
  if (strings == 0) throw InputError("there is no labelled string to score");
  const double positive = fraction_of(all.accepted_positives, all.positives);
  const double negative = fraction_of(all.rejected_negatives, all.negatives);
  const double balanced = all.positives == 0   ? negative
                          : all.negatives == 0 ? positive
                                               : (positive + negative) / 2;
  facts.push_back({"strings", std::to_string(strings)});
  facts.push_back({"accuracy", fraction_text(fraction_of(
                                   all.accepted_positives + all.rejected_negatives, strings))});
  facts.push_back({"balanced_accuracy", fraction_text(balanced)});
  if (all.positives > 0) facts.push_back({"positive_accuracy", fraction_text(positive)});
  if (all.negatives > 0) facts.push_back({"negative_accuracy", fraction_text(negative)});
  facts.push_back({"majority_baseline",
                   fraction_text(fraction_of(std::max(all.positives, all.negatives), strings))});
  add_accuracy_by_length(test, answers, facts);
}

/// The greatest length, up to `limit`, whose strings and all shorter ones number at most `strings`.
std::size_t length_listing(std::size_t symbols, std::size_t strings, std::size_t limit) {
  std::size_t length = 0;
  for (std::size_t layer = symbols, all = 1 + layer; length < limit && all <= strings;
       all += layer *= symbols) {
    ++length;
  }
  return length;
}

void add_counterexample(Word word, const Alphabet& alphabet, const Dfa& target,
                        std::vector<Fact>& facts) {
  facts.push_back({"equivalent", "no"});
  facts.push_back({"counterexample", word.empty() ? "\"\"" : alphabet.spell(word)});
  facts.push_back({"counterexample_accepted_by",
                   target.completed(alphabet).accepts(word) ? "target" : "model"});
}

}  // namespace

std::vector<Fact> evaluate(const Model& model, const Sample& test, const Context& context) {
  std::vector<Fact> facts;
  add_accuracy(test, model.classify(test, context), facts);
  return facts;
}

std::vector<Fact> evaluate(const Model& model, const Dfa& target,
                           std::optional<std::size_t> max_length, const Context& context) {
  const Alphabet alphabet = model.alphabet().united_with(target.alphabet());
  const std::size_t length = max_length
                                 ? length_listing(alphabet.size(), kMostListedStrings, *max_length)
                                 : length_listing(alphabet.size(), kUsualListedStrings, 100);
  if (max_length && length < *max_length) {
    throw InputError(
        fmt::format("‹max-length› {} makes too many strings; the most for {} symbols is {}",
                    *max_length, alphabet.size(), length));
  }
  const Sample listed(alphabet, all_strings(alphabet.size(), length));
  const Sample test(alphabet, listed.strings(), target.classify(listed));
  const std::vector<Label> answers = model.classify(test, context);

  std::vector<Fact> facts;
  if (const Dfa* dfa = model.dfa()) {
    if (const auto word = shortest_counterexample(*dfa, target)) {
      add_counterexample(*word, alphabet, target, facts);
    } else {
      facts.push_back({"equivalent", "yes"});
    }
    facts.push_back({"states", std::to_string(minimise(*dfa).states())});
  } else if (answers != test.labels()) {
    add_counterexample(test[std::ranges::mismatch(answers, test.labels()).in1 - answers.begin()],
                       alphabet, target, facts);
  } else {
    facts.push_back({"equivalent", "unknown"});
  }
  facts.push_back({"target_states", std::to_string(minimise(target).states())});
  facts.push_back({"max_length", std::to_string(length)});
  add_accuracy(test, answers, facts);
  return facts;
}

}  // namespace nerode
