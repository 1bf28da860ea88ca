#include "nerode/benchmark/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"

namespace nerode {
namespace {

constexpr std::size_t kUsualListedStrings = std::size_t{1} << 17;
constexpr std::size_t kMostListedStrings = std::size_t{1} << 23;

/// The greatest length, up to `limit`, whose strings and all shorter ones number at most `strings`.
std::size_t length_listing(std::size_t symbols, std::size_t strings, std::size_t limit) {
  std::size_t length = 0;
  for (std::size_t layer = symbols, all = 1 + layer; length < limit && all <= strings;
       all += layer *= symbols) {
    ++length;
  }
  return length;
}

Comparison::Counterexample counterexample_of(Word word, const Alphabet& alphabet,
                                             const Model& model, const Dfa& target,
                                             const Context& context) {
  Strings strings;
  strings.push_back(word);
  const Sample alone(alphabet, std::move(strings));
  const Label truth = target.classify(alone)[0];
  return {alphabet.spell(word),
          std::string(model.labelling().name(model.classify(alone, context)[0])),
          std::string(target.labelling().name(truth)), truth == Label::positive};
}

Evaluation evaluation_of(const Sample& test, std::span<const Label> answers) {
  Evaluation evaluation{test.labelling()};
  evaluation.score = score(test, answers, &evaluation.by_length);
  if (evaluation.score.strings.total == 0) throw InputError("there is no labelled string to score");
  return evaluation;
}

}  // namespace

Evaluation evaluate(const Model& model, const Sample& test, const Context& context) {
  return evaluation_of(test, model.answers_to(test, context));
}

Evaluation evaluate(const Model& model, const Dfa& target, std::optional<std::size_t> max_length,
                    const Context& context) {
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
  // A model is asked only what it can give: no outputs if it is no automaton, and none at the start
  // if it is a Mealy machine.
  const Dfa* dfa = model.dfa();
  const Traces traces = dfa == nullptr    ? Traces::none
                        : dfa->is_mealy() ? Traces::mealy
                                          : target.labelling().traces();
  const Sample test(alphabet, listed.strings(), target.outputs(listed, traces), {},
                    Labelling(target.labelling().names(), traces));
  const std::vector<Label> answers = model.answers_to(test, context);
  Evaluation evaluation = evaluation_of(test, answers);

  Comparison comparison{.target_states = minimise(target).states(), .max_length = length};
  std::optional<std::vector<Symbol>> word;
  if (dfa != nullptr) {
    word = shortest_counterexample(*dfa, target);
    comparison.equivalent = !word;
    comparison.states = minimise(*dfa).states();
  } else if (answers != test.labels()) {
    const Word first = test[std::ranges::mismatch(answers, test.labels()).in1 - answers.begin()];
    word.emplace(first.begin(), first.end());
    comparison.equivalent = false;
  }
  if (word) comparison.counterexample = counterexample_of(*word, alphabet, model, target, context);
  evaluation.comparison = std::move(comparison);
  return evaluation;
}

}  // namespace nerode
