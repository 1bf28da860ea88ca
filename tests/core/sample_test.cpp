#include <gtest/gtest.h>

#include "nerode/core/error.hpp"
#include "support/samples.hpp"

namespace nerode::testing {

TEST(Alphabet, OrdersByLengthThenBytes) {
  const Alphabet alphabet({"10", "2", "b", "2"});
  EXPECT_EQ(alphabet.texts(), (std::vector<std::string>{"2", "b", "10"}));
  EXPECT_EQ(alphabet.find("10"), 2);
  EXPECT_EQ(alphabet.find("1"), kNoSymbol);
}

TEST(Alphabet, SpellsTokensWithSpacesAndCharactersWithout) {
  const std::vector<Symbol> word{0, 1};
  EXPECT_EQ(Alphabet({"a", "é"}).spell(word), "aé");
  EXPECT_EQ(Alphabet({"a", "go"}).spell(word), "a go");
}

TEST(Strings, EnumeratesInShortlexOrder) {
  EXPECT_EQ(all_strings(2, 2), sample_of("ab", {"", "a", "b", "aa", "ab", "ba", "bb"}).strings());
}

TEST(Strings, DropsRepeatsAndRemembersPlaces) {
  const auto distinct =
      distinct_strings(sample_of("ab", {"a", "ab", "b", "", "ab"}).strings(), 1, 4);
  EXPECT_EQ(distinct.strings, sample_of("ab", {"", "b", "ab"}).strings());
  EXPECT_EQ(distinct.places, (std::vector<std::size_t>{2, 1, 0, 2}));
}

TEST(Sample, RefusesPartsThatDoNotFit) {
  EXPECT_THROW(sample_of("a", {"a", "aa"}, {Label::positive}), InputError);
  EXPECT_THROW(sample_of("a", {"b"}), InputError);
}

TEST(Sample, KeepsItsStringsOverALargerAlphabet) {
  EXPECT_EQ(sample_of("bc", {"cb"}).over(letters("abc")).strings(),
            sample_of("abc", {"cb"}).strings());
}

TEST(Sample, FingerprintSeesWordBoundariesAndLabels) {
  const auto fingerprint = sample_of("ab", {"ab", "a"}).fingerprint();
  EXPECT_NE(fingerprint, sample_of("ab", {"a", "ba"}).fingerprint());
  EXPECT_NE(fingerprint,
            sample_of("ab", {"ab", "a"}, {Label::positive, Label::unknown}).fingerprint());
}

}  // namespace nerode::testing
