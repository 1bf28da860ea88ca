#include "benchmark/file_problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "formats/text.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/benchmark/random_traces.hpp"
#include "nerode/benchmark/uniform_strings.hpp"
#include "nerode/benchmark/walks.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/formats/read_sample.hpp"

namespace nerode {
namespace {

constexpr std::size_t kTestStringsPerClass = 1000;
constexpr std::size_t kUsualTraces = 1000;
constexpr std::size_t kMostTraces = 10'000'000;

/// Reads FILE, STRINGS@LABELS or POSITIVES+NEGATIVES.
Sample read_named_files(const std::string& text, ReadOptions options, const Context& context) {
  if (text == "-") throw InputError("‹problems›: every rank reads the files, so none can be '-'");
  const std::string path = take_second_file(text, options);
  if (!is_on_disk(path)) {
    throw InputError(
        fmt::format("‹problems›: '{}' is not a file, nor dupont, L1 to L15, "
                    "abbadingo:STATES:STRINGS or traces:TARGET:COUNT",
                    path));
  }
  return read_sample(path, options, context);
}

std::uint64_t fingerprint_of(const Dfa& dfa) {
  std::vector<State> table;
  for (State state = 0; state < dfa.states(); ++state) {
    table.push_back(static_cast<State>(dfa.label(state)));
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      table.push_back(dfa.next(state, symbol));
      if (dfa.is_mealy()) table.push_back(static_cast<State>(dfa.output(state, symbol)));
    }
  }
  return hash_bytes(std::as_bytes(std::span(table)),
                    Sample(dfa.alphabet(), {}, {}, {}, dfa.labelling()).fingerprint());
}

Problem machine_problem(const Dfa& machine, std::size_t traces, std::size_t samples,
                        std::uint64_t seed) {
  const auto target = std::make_shared<const Dfa>(minimise(machine));
  const auto instance = [=](std::size_t number) {
    Random training(seed, "training traces", number);
    Random testing(seed, "test traces", number);
    return Instance{
        .train = std::make_shared<const Sample>(random_traces(*target, traces, training)),
        .target = target,
        .listed_test =
            std::make_shared<const Sample>(random_traces(*target, kUsualTraces, testing))};
  };
  const auto count = static_cast<double>(traces);
  return {.samples = samples,
          .size = {.strings = count,
                   .symbols = 20 * count,
                   .alphabet = static_cast<double>(target->symbols())},
          .labelling = target->labelling(),
          .fingerprint = hash_text(std::to_string(traces), fingerprint_of(*target)),
          .instance = instance};
}

Problem target_problem(const std::string& path, std::size_t samples, const Context& context) {
  const Dfa target = read_automaton(path, context);
  if (target.labelling().traces() != Traces::none)
    return machine_problem(target, kUsualTraces, samples, context.seed);
  const auto walks = std::make_shared<const Walks>(target);
  if (walks->target().states() == 1) {
    throw InputError(fmt::format("{}: the automaton {}, so there is nothing to learn", path,
                                 !target.labelling().binary()   ? "has one class"
                                 : walks->target().accepting(0) ? "accepts every string"
                                                                : "accepts no string"));
  }
  const auto uniform =
      naming(path, [&] { return std::make_shared<const UniformStrings>(walks->target()); });
  const auto instance = [walks, uniform, seed = context.seed](std::size_t number) {
    Random random(seed, "sample of a target", number);
    const auto train = std::make_shared<const Sample>(walks->complete_sample(random));
    return Instance{.train = train,
                    .target = {walks, &walks->target()},
                    .listed_test = std::make_shared<const Sample>(
                        uniform->test_sample(*train, kTestStringsPerClass, random))};
  };
  return {.samples = samples,
          .size = size_of(*instance(0).train),
          .labelling = target.labelling(),
          .fingerprint = fingerprint_of(walks->target()),
          .instance = instance};
}

Problem split_problem(Sample train, Sample test) {
  const Instance instance{.train = std::make_shared<const Sample>(std::move(train)),
                          .listed_test = std::make_shared<const Sample>(std::move(test))};
  return {.size = size_of(*instance.train),
          .labelling = instance.train->labelling(),
          .fingerprint = hash_text(std::to_string(instance.train->fingerprint()),
                                   instance.listed_test->fingerprint()),
          .instance = [instance](std::size_t) -> const Instance& { return instance; }};
}

/// A fold for each string. Repeats share one, and each class is spread evenly.
std::vector<std::size_t> assign_folds(const Sample& sample, std::size_t folds, std::uint64_t seed) {
  const DistinctStrings distinct = distinct_strings(sample.strings(), 0, sample.size());
  if (distinct.strings.size() < folds) {
    throw InputError(fmt::format("‹folds›: {} has {} distinct strings, too few for {} folds",
                                 sample.origin().files.at(0), distinct.strings.size(), folds));
  }
  std::vector<std::size_t> turn_of(distinct.strings.size());
  std::ranges::iota(turn_of, 0);
  std::vector<std::size_t> order = turn_of;
  Random(seed, "folds").shuffle(order);
  for (std::size_t turn = 0; turn < order.size(); ++turn) turn_of[order[turn]] = turn;
  std::vector<Label> labels(order.size(), Label::unknown);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    Label& label = labels[turn_of[distinct.places[row]]];
    label = std::max(label, sample.labels()[row]);
  }
  const std::vector<std::size_t> fold_of_turn = stratified_folds(labels, folds);
  std::vector<std::size_t> fold_of;
  fold_of.reserve(sample.size());
  for (const std::size_t place : distinct.places) fold_of.push_back(fold_of_turn[turn_of[place]]);
  return fold_of;
}

Problem folds_problem(Sample all, std::size_t folds, std::uint64_t seed) {
  const auto sample = std::make_shared<const Sample>(std::move(all));
  const auto instance = [sample, fold_of = assign_folds(*sample, folds, seed)](std::size_t fold) {
    std::vector<std::size_t> train;
    std::vector<std::size_t> test;
    for (std::size_t index = 0; index < fold_of.size(); ++index) {
      (fold_of[index] == fold ? test : train).push_back(index);
    }
    return Instance{.train = std::make_shared<const Sample>(sample->select(train)),
                    .listed_test = std::make_shared<const Sample>(sample->select(test))};
  };
  return {.samples = folds,
          .size = size_of(*instance(0).train),
          .labelling = sample->labelling(),
          .fingerprint = hash_text(std::to_string(folds), sample->fingerprint()),
          .instance = instance};
}

}  // namespace

Problem traces_problem(const std::string& text, std::size_t samples, const Context& context) {
  const std::size_t colon = std::min(text.rfind(':'), text.size());
  const auto traces = parse_count(text.substr(std::min(colon + 1, text.size())));
  if (!(traces >= 1 && traces <= kMostTraces)) {
    throw InputError(
        fmt::format("'traces:{}' should be like traces:server.dot:1000, with 1 to {} traces", text,
                    kMostTraces));
  }
  const std::string path = text.substr(0, colon);
  const Dfa machine = read_automaton(path, context);
  if (machine.labelling().traces() == Traces::none)
    throw InputError(path + " is no Mealy or Moore machine of traces");
  return machine_problem(machine, *traces, samples, context.seed);
}

Problem file_problem(const std::string& paths, const ProblemOptions& options,
                     const Context& context) {
  const std::size_t colon = is_on_disk(paths) ? std::string::npos : paths.find(':');
  if (colon == std::string::npos && is_automaton_path(paths)) {
    return target_problem(paths, options.samples, context);
  }
  Sample train =
      training_strings(read_named_files(paths.substr(0, colon), options.read, context), context);
  if (colon == std::string::npos)
    return folds_problem(std::move(train), options.folds, context.seed);

  const ReadOptions test_options = options_for_second_file(options.read, train);
  Sample test = read_named_files(paths.substr(colon + 1), test_options, context);
  return split_problem(std::move(train), labelled_strings(std::move(test), context));
}

}  // namespace nerode
