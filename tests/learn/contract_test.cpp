// What every row of the table of methods must do.

#include <gtest/gtest.h>

#include <algorithm>

#include "nerode/automata/minimise.hpp"
#include "nerode/learn/method.hpp"
#include "support/machines.hpp"
#include "support/samples.hpp"

namespace nerode {
namespace {

/// Every string up to length 5, labelled by whether it ends in the first symbol.
Sample ends_in_first(const Alphabet& alphabet, std::size_t max_length = 5) {
  const Strings strings = all_strings(alphabet.size(), max_length);
  std::vector<Label> labels(strings.size());
  for (std::size_t index = 0; index < strings.size(); ++index) {
    labels[index] = label_of(!strings[index].empty() && strings[index].back() == 0);
  }
  return {alphabet, strings, labels};
}

Sample noise(std::size_t count, std::size_t max_length, Random& random) {
  Strings strings = testing::random_strings(count, 2, 0, max_length, random);
  strings = distinct_strings(strings, 0, count).strings;
  std::vector<Label> labels(strings.size());
  for (Label& label : labels) label = label_of(random.coin());
  return {testing::letters("ab"), strings, labels};
}

/// Models that agree in this are the same for all that a test can tell.
auto behaviour(const Model& model) { return model.classify(ends_in_first(model.alphabet(), 7)); }

class Contract : public ::testing::TestWithParam<std::string_view> {
 protected:
  [[nodiscard]] static const Method& method() { return method_named(GetParam()); }
  [[nodiscard]] static MethodOptions quick() {
    MethodOptions options;
    options.set("min-epochs", "100");
    options.set("max-epochs", "300");
    return options;
  }
  [[nodiscard]] static Model learned(const Sample& sample, const Context& context = {}) {
    return learn(method(), sample, quick(), context);
  }
};

TEST_P(Contract, HasAFullRow) {
  EXPECT_FALSE(method().summary.empty());
  EXPECT_LT(method().cost({10, 50, 2}, {}), method().cost({1000, 5000, 2}, {}));
  for (const std::string_view option : method().options) {
    EXPECT_EQ(std::ranges::count(method_options(), option, &MethodOption::name), 1) << option;
  }
}

TEST_P(Contract, LearnsAnEasyLanguageAndMatchesSymbolsByText) {
  const Model model = learned(ends_in_first(Alphabet({"go", "stop"})));
  EXPECT_EQ(model.describe().front(), (Fact{"method", std::string(GetParam())}));
  const Sample seen = ends_in_first(model.alphabet());
  const std::vector<Label> answers = model.classify(seen.over(Alphabet({"a", "go", "stop"})));
  EXPECT_EQ(answers, model.classify(seen));
  std::size_t wrong = 0;
  for (std::size_t index = 0; index < seen.size(); ++index) {
    wrong += answers[index] != seen.labels()[index] ? 1 : 0;
  }
  EXPECT_LE(wrong, method().guarantees.consistent ? 0 : seen.size() / 10);
}

TEST_P(Contract, KeepsItsGuarantees) {
  Random random(1, "guarantees");
  const Sample sample = noise(14, 5, random);
  const Model model = learned(sample);
  EXPECT_EQ(behaviour(learned(sample, {.threads = 2})), behaviour(model));
  ASSERT_EQ(model.dfa() != nullptr, method().guarantees.automaton);
  if (method().guarantees.automaton) {
    EXPECT_EQ(minimise(*model.dfa()), *model.dfa());
  }
  if (method().guarantees.consistent) {
    EXPECT_EQ(model.classify(sample), sample.labels());
  }
  if (method().guarantees.seedless) {
    EXPECT_EQ(behaviour(learned(sample, {.seed = 2})), behaviour(model));
  }
}

TEST_P(Contract, LearnsOtherLabelsOrSaysThatItCannot) {
  for (const Traces traces : testing::kEveryKindOfLabel) {
    Dfa target(testing::letters("abc"), 3, testing::classes(3, traces));  // Tells the last symbol.
    for (State state = 0; state < 3; ++state) {
      if (!target.is_mealy()) target.set_label(state, nth_label(state));
      for (Symbol symbol = 0; symbol < 3; ++symbol) {
        target.set_next(state, symbol, symbol);
        if (target.is_mealy()) target.set_output(state, symbol, nth_label(state));
      }
    }
    const Sample sample = target.labelled({target.alphabet(), all_strings(3, 4)});
    if (method().takes <
        (traces == Traces::none ? Method::Takes::classes : Method::Takes::traces)) {
      EXPECT_THROW(std::ignore = learned(sample), InputError);
    } else {
      const Sample longer = target.labelled({target.alphabet(), all_strings(3, 5)});
      EXPECT_EQ(learned(sample).answers_to(longer), longer.outputs());
    }
  }
}

TEST_P(Contract, GivesInABatchWhatItGivesAlone) {
  Random random(1, "batch");
  const std::vector samples = {noise(10, 4, random), noise(12, 4, random)};
  const std::vector<Task> tasks = {{&samples[0], 1}, {&samples[0], 2}, {&samples[1], 1}};
  const auto results = run_methods(std::array{&method()}, tasks, quick(), {})[0];
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    ASSERT_TRUE(results[index].model);
    EXPECT_EQ(behaviour(*results[index].model),
              behaviour(learned(*tasks[index].sample, {.seed = tasks[index].seed})));
  }
}

TEST_P(Contract, IgnoresUnlabelledStrings) {
  const std::vector labels = {Label::positive, Label::negative, Label::positive, Label::negative};
  std::vector more = labels;
  more.push_back(Label::unknown);
  const Sample test = ends_in_first(testing::letters("ab"));
  EXPECT_EQ(learned(testing::sample_of("ab", {"a", "b", "ba", "", "bba"}, more)).classify(test),
            learned(testing::sample_of("ab", {"a", "b", "ba", ""}, labels)).classify(test));
  EXPECT_THROW(std::ignore = learned(testing::sample_of("ab", {"a"})), InputError);
}

TEST_P(Contract, RefusesContradictionsExactlyIfConsistent) {
  const Sample sample =
      testing::sample_of("ab", {"a", "b", "a", "ba"},
                         {Label::positive, Label::negative, Label::negative, Label::positive});
  if (method().guarantees.consistent) {
    EXPECT_THROW(std::ignore = learned(sample), InputError);
  } else {
    EXPECT_EQ(learned(sample).classify(sample).size(), sample.size());
  }
}

TEST_P(Contract, AnswersAStopRequest) {
  Random random(1, "stop");
  const Sample sample = noise(1500, 25, random);
  try {
    const Model model = learn(method(), sample, {}, {.stop_requested = [] { return true; }});
    EXPECT_FALSE(model.finished);
    if (method().guarantees.consistent) {
      EXPECT_EQ(model.classify(sample), sample.labels());
    }
  } catch (const Interrupted&) {
    EXPECT_FALSE(method().guarantees.automaton);
  }
}

std::vector<std::string_view> method_names() {
  std::vector<std::string_view> names;
  for (const Method& method : methods()) names.push_back(method.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Methods, Contract, ::testing::ValuesIn(method_names()));

TEST(Methods, GiveTheSameModelOnThreadsThatHaveWorkToShare) {
  Random random(1, "threads");
  MethodOptions options;
  options.set("dfas", "64");
  options.set("states", "2..3");
  for (const std::size_t classes : {2, 3}) {
    const Dfa target = random_dfa(testing::letters("ab"), 60, random, testing::classes(classes));
    const Sample test = testing::labelled_at_random(target, 5000, 30, random);
    for (const auto& [name, strings] : {std::pair("edsm", 12'000), std::pair("svm", 300)}) {
      const Sample sample = testing::labelled_at_random(target, strings, 30, random);
      EXPECT_EQ(
          learn(method_named(name), sample, options, {.threads = 2}).classify(test, {.threads = 2}),
          learn(method_named(name), sample, options).classify(test));
    }
  }
}

TEST(MethodOptions, ReadBackWhatTheyShowAndNameTheOptionInErrors) {
  for (const MethodOption& option : method_options()) {
    MethodOptions options;
    const std::string text = option.show(options);
    options.set(option.name, text);
    EXPECT_EQ(option.show(options), text);
    for (const char* bad : {"", "-1", "nan", "3x", "99999999999999999999"}) {
      try {
        options.set(option.name, bad);
        ADD_FAILURE() << option.name << " took " << bad;
      } catch (const InputError& error) {
        EXPECT_TRUE(std::string(error.what()).starts_with(option_in_message(option.name)));
      }
    }
  }
  EXPECT_THROW(MethodOptions().set("no-such-option", "1"), InputError);
  EXPECT_THROW(method_named("rpn"), InputError);
  EXPECT_EQ(method_named(kDefaultMethod).name, "auto");
}

}  // namespace
}  // namespace nerode
