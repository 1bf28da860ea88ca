#include "nerode/benchmark/languages.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <regex>
#include <set>

#include "nerode/automata/minimise.hpp"
#include "nerode/automata/random_dfa.hpp"
#include "nerode/benchmark/walks.hpp"
#include "support/samples.hpp"

namespace nerode {
namespace {

using Membership = std::function<bool(const std::string&)>;

Membership matching(const char* pattern) {
  return [regex = std::regex(pattern)](const std::string& text) {
    return std::regex_match(text, regex);
  };
}

Membership counting(bool (*rule)(long a, long b)) {
  return [rule](const std::string& text) {
    return rule(std::ranges::count(text, 'a'), std::ranges::count(text, 'b'));
  };
}

TEST(Languages, AgreeWithTheirDescriptions) {
  const std::vector<Membership> rules = {
      matching("a*"),
      matching("(ab)*"),
      std::not_fn(matching("(.*a)?b(bb)*a(aa)*(b.*)?")),
      std::not_fn(matching(".*aaa.*")),
      counting([](long a, long b) { return a % 2 == 0 && b % 2 == 0; }),
      counting([](long a, long b) { return (a - b) % 3 == 0; }),
      matching("a*b*a*b*"),
      matching("a*b"),
      matching("(a*|c*)b"),
      matching("(aa)*(bbb)*"),
      counting([](long a, long b) { return a % 2 == 0 && b % 2 == 1; }),
      matching("a(aa)*b"),
      counting([](long a, long) { return a % 2 == 0; }),
      matching("(aa)*ba*"),
      matching("bc*b|ac*a")};
  ASSERT_EQ(dupont_languages().size(), rules.size());
  std::string four_units;
  for (std::size_t number = 0; number < rules.size(); ++number) {
    const Language& language = dupont_languages()[number];
    EXPECT_EQ(minimise(language.dfa), language.dfa) << language.name;
    if (language.hidden == 4) four_units += language.name;
    const Strings all = all_strings(language.dfa.symbols(), language.test_length);
    for (std::size_t index = 0; index < all.size(); ++index) {
      const std::string text = language.dfa.alphabet().spell(all[index]);
      ASSERT_EQ(language.dfa.accepts(all[index]), rules[number](text)) << language.name << text;
    }
  }
  EXPECT_EQ(four_units, "L3L7L9L10L15");
}

/// Whether some state with the label can be reached from each state, by a plain fixed point.
std::vector<bool> reaching(const Dfa& dfa, Label label) {
  std::vector<bool> reaches(dfa.states());
  for (std::size_t round = 0; round <= dfa.states(); ++round) {
    for (State state = 0; state < dfa.states(); ++state) {
      if (label_of(dfa.accepting(state)) == label) reaches[state] = true;
      for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
        if (reaches[dfa.next(state, symbol)]) reaches[state] = true;
      }
    }
  }
  return reaches;
}

void expect_structurally_complete(const Dfa& dfa, const Sample& sample) {
  ASSERT_EQ(dfa.classify(sample), sample.labels());
  const Strings distinct = distinct_strings(sample.strings(), 0, sample.size()).strings;
  EXPECT_EQ(distinct.size(), sample.size());
  EXPECT_TRUE(distinct[0].empty());
  std::set<State> ends;
  std::set<std::tuple<Label, State, Symbol>> taken;
  for (std::size_t index = 0; index < sample.size(); ++index) {
    State state = 0;
    for (const Symbol symbol : sample[index]) {
      taken.emplace(sample.labels()[index], state, symbol);
      state = dfa.next(state, symbol);
    }
    ends.insert(state);
  }
  EXPECT_EQ(ends.size(), dfa.states());
  for (const Label label : {Label::positive, Label::negative}) {
    const std::vector<bool> reaches = reaching(dfa, label);
    for (State state = 0; state < dfa.states(); ++state) {
      for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
        EXPECT_EQ(taken.contains({label, state, symbol}), reaches[dfa.next(state, symbol)]);
      }
    }
  }
}

TEST(Walks, GiveStructurallyCompleteSamplesOfThePapersSize) {
  constexpr std::size_t kSamples = 60;
  double strings = 0;
  for (const Language& language : dupont_languages()) {
    const Walks walks(language.dfa);
    Random random(1, language.name);
    for (std::size_t number = 0; number < kSamples; ++number) {
      const Sample sample = walks.complete_sample(random);
      expect_structurally_complete(language.dfa, sample);
      strings += static_cast<double>(sample.size());
    }
  }
  EXPECT_NEAR(strings / (15 * kSamples), 37, 2);
}

TEST(Walks, CoverRandomTargetsAndDrawUnseenTestStrings) {
  Random random(1, "targets");
  for (std::size_t states = 1; states < 20; ++states) {
    const Walks walks(random_dfa(testing::numbers(1 + states % 4), states, random));
    const Sample train = walks.complete_sample(random);
    expect_structurally_complete(walks.target(), train);
    const Sample test = walks.unseen_sample(train, 20, random);
    EXPECT_GT(test.size(), 0);
    EXPECT_EQ(walks.target().classify(test), test.labels());
    Strings both = train.strings();
    for (std::size_t index = 0; index < test.size(); ++index) both.push_back(test[index]);
    EXPECT_EQ(distinct_strings(both, 0, both.size()).strings.size(), both.size());
  }
}

TEST(Walks, CoverACombinationLock) {
  Dfa lock(testing::letters("ab"), 60);
  for (State state = 0; state < 60; ++state) {
    lock.set_next(state, 0, std::min(state + 1, 59U));
    lock.set_next(state, 1, 0);
  }
  lock.set_accepting(59, true);
  Random random(1, "lock");
  const Walks walks(lock);
  expect_structurally_complete(walks.target(), walks.complete_sample(random));
}

}  // namespace
}  // namespace nerode
