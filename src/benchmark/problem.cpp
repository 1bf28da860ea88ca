#include "nerode/benchmark/problem.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "benchmark/file_problems.hpp"
#include "core/parse_number.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/benchmark/abbadingo.hpp"
#include "nerode/benchmark/languages.hpp"
#include "nerode/benchmark/walks.hpp"

namespace nerode {
namespace {

constexpr std::string_view kAbbadingo = "abbadingo:";

Problem language_problem(const Language& language, std::size_t samples, std::uint64_t seed) {
  const auto instance = [&language, seed,
                         walks = std::make_shared<const Walks>(language.dfa)](std::size_t number) {
    Random random(seed, language.name, number);
    return Instance{.train = std::make_shared<const Sample>(walks->complete_sample(random)),
                    .target = {walks, &walks->target()},
                    .test_length = language.test_length};
  };
  constexpr int kMeasured = 8;
  SampleSize mean{.hidden = language.hidden};
  for (int number = 0; number < kMeasured; ++number) {
    const SampleSize size = size_of(*instance(number).train);
    mean.strings += size.strings / kMeasured;
    mean.symbols += size.symbols / kMeasured;
    mean.alphabet = size.alphabet;
  }
  return {.name = language.name, .samples = samples, .size = mean, .instance = instance};
}

/// `sizes` is STATES:STRINGS.
Problem generated_problem(std::string_view sizes, std::size_t samples, std::uint64_t seed) {
  const std::size_t colon = std::min(sizes.find(':'), sizes.size());
  const std::size_t states = parse_count(sizes.substr(0, colon)).value_or(0);
  const auto count = parse_count(sizes.substr(std::min(colon + 1, sizes.size())));
  if (states == 0 || !count) {
    throw InputError(fmt::format("'{}{}' should be like {}64:1521, for states and strings",
                                 kAbbadingo, sizes, kAbbadingo));
  }
  const std::size_t strings = *count;
  check_abbadingo_size(states, strings);
  const auto instance = [=](std::size_t number) {
    AbbadingoProblem drawn = abbadingo_problem(states, strings, seed, number);
    return Instance{.train = std::make_shared<const Sample>(std::move(drawn.train)),
                    .target = std::make_shared<const Dfa>(minimise(drawn.target)),
                    .listed_test = std::make_shared<const Sample>(std::move(drawn.test))};
  };
  const auto many = static_cast<double>(strings);
  const double mean_length = 2 * std::log2(states) + 2;
  return {.samples = samples,
          .size = {.strings = many, .symbols = many * mean_length, .alphabet = 2},
          .instance = instance};
}

Problem unnamed_problem(const std::string& text, const ProblemOptions& options,
                        const Context& context) {
  for (const Language& language : dupont_languages()) {
    if (language.name == text) return language_problem(language, options.samples, context.seed);
  }
  if (text.starts_with(kAbbadingo)) {
    return generated_problem(text.substr(kAbbadingo.size()), options.samples, context.seed);
  }
  if (text.starts_with(kTracesProblem))
    return traces_problem(text.substr(kTracesProblem.size()), options.samples, context);
  return file_problem(text, options, context);
}

}  // namespace

std::shared_ptr<const Sample> Instance::test() const {
  if (listed_test) return listed_test;
  const Strings all = all_strings(target->symbols(), test_length);
  std::vector<bool> trained(all.size());
  for (std::size_t index = 0; index < train->size(); ++index) {
    if ((*train)[index].size() > test_length) continue;
    std::size_t rank = 0;  // In shortlex order.
    for (const Symbol symbol : (*train)[index]) rank = rank * target->symbols() + symbol + 1;
    trained[rank] = true;
  }
  Strings strings;
  std::vector<Label> labels;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    if (trained[rank]) continue;
    strings.push_back(all[rank]);
    labels.push_back(label_of(target->accepts(all[rank])));
  }
  return std::make_shared<const Sample>(target->alphabet(), std::move(strings), std::move(labels));
}

std::vector<Problem> problems_named(const std::string& name, const ProblemOptions& options,
                                    const Context& context) {
  std::vector<Problem> problems;
  if (name == "dupont") {
    for (const Language& language : dupont_languages()) {
      problems.push_back(language_problem(language, options.samples, context.seed));
    }
    return problems;
  }
  ProblemOptions own = options;
  const std::string text = take_read_options(name, own.read);
  // An equals sign may also be part of a path.
  const std::size_t equals = text.find('=');
  std::error_code unreadable;
  const bool renamed = equals != std::string::npos && equals > 0 && equals < text.find('/') &&
                       !std::filesystem::exists(text.substr(0, text.find(':')), unreadable);
  problems.push_back(unnamed_problem(renamed ? text.substr(equals + 1) : text, own, context));
  problems[0].name = renamed ? text.substr(0, equals) : name;
  return problems;
}

}  // namespace nerode
