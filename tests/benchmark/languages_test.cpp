#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <regex>
#include <set>

#include "nerode/automata/minimise.hpp"
#include "nerode/automata/random_dfa.hpp"
#include "nerode/benchmark/abbadingo.hpp"
#include "nerode/benchmark/languages.hpp"
#include "nerode/benchmark/uniform_strings.hpp"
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

/// A chain with random side edges, many of them missing: deep, and with states that reach one
/// class only.
Dfa deep_target(Random& random) {
  Dfa dfa(testing::numbers(1 + random.below(4)), 2 + random.below(40));
  const std::size_t side_odds = 1 + random.below(6);
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 1; symbol < dfa.symbols(); ++symbol) {
      if (random.below(side_odds) == 0) dfa.set_next(state, symbol, random.below(state + 1));
    }
    dfa.set_next(state, 0, std::min<State>(state + 1, dfa.states() - 1));
    dfa.set_accepting(state, state + 1 == dfa.states() || random.below(20) == 0);
  }
  return dfa;
}

void expect_labelled_by(const Dfa& dfa, const Sample& sample) {
  for (std::size_t index = 0; index < sample.size(); ++index) {
    State state = 0;
    for (const Symbol symbol : sample[index]) {
      if (state != kNoState) state = dfa.next(state, symbol);
    }
    ASSERT_EQ(sample.labels()[index], label_of(state != kNoState && dfa.accepting(state)));
  }
}

TEST(Generators, AgreeWithAPlainSimulatorOnShallowAndDeepTargets) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, "targets");
    const Dfa dfa = seed % 2 == 0
                        ? deep_target(random)
                        : random_dfa(testing::numbers(1 + seed % 3), 1 + seed / 2, random);
    const Walks walks(dfa);
    const Sample train = walks.complete_sample(random);
    expect_labelled_by(dfa, train);
    expect_structurally_complete(walks.target(), train);
    const Sample test = UniformStrings(dfa).test_sample(train, 50, random);
    expect_labelled_by(dfa, test);
    Strings both = train.strings();
    for (std::size_t index = 0; index < test.size(); ++index) both.push_back(test[index]);
    EXPECT_EQ(distinct_strings(both, 0, both.size()).strings.size(), both.size());

    const AbbadingoProblem drawn = abbadingo_problem(4 + seed, 50, seed);
    expect_labelled_by(drawn.target, drawn.train);
    expect_labelled_by(drawn.target, drawn.test);
  }
}

TEST(UniformStrings, LengthSaysNothingOfATestLabel) {
  for (const Language& language : dupont_languages()) {
    Random random(1, language.name);
    const Sample test = UniformStrings(language.dfa).test_sample({}, 200, random);
    std::map<std::size_t, int> surplus;
    for (std::size_t index = 0; index < test.size(); ++index) {
      surplus[test[index].size()] += test.labels()[index] == Label::positive ? 1 : -1;
    }
    EXPECT_GE(surplus.size(), 20) << language.name;
    for (const auto& [length, more] : surplus) EXPECT_EQ(more, 0) << language.name << length;
  }
}

TEST(UniformStrings, TestALanguageThatLengthDecides) {
  Dfa even(testing::letters("ab"), 2);
  for (State state = 0; state < 2; ++state) {
    for (Symbol symbol = 0; symbol < 2; ++symbol) even.set_next(state, symbol, 1 - state);
  }
  even.set_accepting(0, true);
  Random random(1, "even");
  const Sample test = UniformStrings(even).test_sample({}, 100, random);
  expect_labelled_by(even, test);
  EXPECT_EQ(test.count(Label::positive), 100);
  EXPECT_EQ(test.count(Label::negative), 100);
}

TEST(UniformStrings, DrawEveryStringOfAClassEquallyOften) {
  const UniformStrings no_aaa(dupont_languages()[3].dfa);
  Random random(1, "counts");
  std::map<std::vector<Symbol>, int> counts;
  for (int draw = 0; draw < 13000; ++draw) ++counts[no_aaa.draw(Label::positive, 4, random)];
  EXPECT_EQ(counts.size(), 13);
  for (const auto& [word, count] : counts) EXPECT_NEAR(count, 1000, 130);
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
