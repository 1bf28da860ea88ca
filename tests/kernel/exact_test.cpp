#include <gtest/gtest.h>

#include <map>

#include "kernel/canonical_dfas.hpp"
#include "kernel/gram_problem.hpp"
#include "plain_kernel.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

KernelSpec exact_spec(std::size_t first, std::size_t last) {
  return {.states = StateRange{first, last}, .estimator = Estimator::exact};
}

double exact_count(std::string_view alphabet, const std::string& x, const std::string& y,
                   std::size_t n) {
  const Sample pair = sample_of(alphabet, {x, y});
  return gram_of(pair, pair, exact_spec(n, n))[1] * std::pow(2, n) *
         std::pow(n, n * alphabet.size());
}

}  // namespace

TEST(Exact, CountsTheDfasThatAcceptBothStrings) {
  const std::map<std::pair<std::string, std::string>, std::array<double, 4>> counts{
      {{"", "a"}, {1, 24, 1944, 327680}},
      {{"a", "aa"}, {1, 28, 2268, 376832}},
      {{"ab", "ba"}, {1, 26, 2052, 339968}},
      {{"ab", "abab"}, {1, 30, 2484, 413696}},
      {{"abba", "baab"}, {1, 26, 2072, 344768}},
      {{"abba", "abba"}, {1, 32, 2916, 524288}},
      {{std::string(5, 'a'), std::string(17, 'a')}, {1, 32, 2916, 524288}},
      {{"aabab", "bbbab"}, {1, 32, 2672, 449312}}};
  for (const auto& [pair, expected] : counts) {
    for (std::size_t n = 1; n <= 4; ++n) {
      EXPECT_DOUBLE_EQ(exact_count("ab", pair.first, pair.second, n), expected[n - 1]);
    }
  }
  EXPECT_DOUBLE_EQ(exact_count("abc", "abc", "cba", 2), 100);
  EXPECT_DOUBLE_EQ(exact_count("abc", "abc", "cba", 3), 54432);
}

TEST(Exact, EnumeratesEachConnectedTableOnce) {
  const std::array<double, 6> tables{1, 12, 216, 5248, 160675, 5931540};
  for (std::size_t k = 1; k <= 6; ++k) EXPECT_EQ(CanonicalDfas(k, 2).count(), tables[k - 1]);
}

// The empty string and "a" end alike when the start state loops on a: in 1 of n tables.
TEST(Exact, TakesEightStatesAndRefusesNine) {
  const Sample pair = sample_of("ab", {"", "a", "b"});
  EXPECT_DOUBLE_EQ(gram_of(pair, pair, exact_spec(6, 6))[1], (1 + 1.0 / 6) / 4);
  EXPECT_NO_THROW(GramProblem(pair, pair, exact_spec(8, 8), 1, Precision::float64));
  EXPECT_THROW(gram_of(pair, pair, exact_spec(9, 9)), InputError);
}

TEST(Exact, AveragesARange) {
  const Sample pair = sample_of("ab", {"abba", "baab"});
  EXPECT_NEAR(gram_of(pair, pair, exact_spec(2, 4))[1],
              (26.0 / 64 + 2072.0 / 5832 + 344768.0 / 1048576) / 3, 1e-14);
}

TEST(Estimators, StayInsideTheirBounds) {
  Random random(1, "bounds");
  const Sample sample(letters("ab"), random_strings(40, 2, 0, 12, random));
  const auto exact = gram_of(sample, sample, exact_spec(4, 4));
  for (const double entry : exact) EXPECT_TRUE(entry >= 0.25 && entry <= 0.5) << entry;
  for (const Estimator estimator : {Estimator::collision, Estimator::acceptance}) {
    const KernelSpec spec{.states = StateRange{4, 4}, .estimator = estimator, .alpha = 1e-6};
    EXPECT_NEAR(spec.error_bound(), spec.epsilon, 1e-6);
    const auto estimate = gram_of(sample, sample, spec);
    for (std::size_t i = 0; i < exact.size(); ++i) {
      EXPECT_NEAR(estimate[i], exact[i], spec.epsilon * exact[i]);
    }
  }
}

// Theorem 3.1 on strings of up to three symbols, whose embeddings involve DFAs of up to three
// states.
TEST(Theorem, TheEmbeddingHasTheKernelAsInnerProductAndSeparatesATarget) {
  const Sample words(letters("ab"), all_strings(2, 3));
  Dfa even_a(words.alphabet(), 2);
  for (State state = 0; state < 2; ++state) {
    even_a.set_next(state, 0, 1 - state);
    even_a.set_next(state, 1, state);
  }
  even_a.set_accepting(0, true);

  const std::size_t size = words.size();
  std::vector<std::vector<int>> embedding(size);
  std::vector<int> weights;
  for (std::size_t instance = 0; instance < size; ++instance) {
    for (std::size_t x = 0; x < size; ++x) embedding[x].push_back(x == instance ? 1 : 0);
    const Word word = words[instance];
    weights.push_back(even_a.accepts(word) && word.size() < even_a.states() ? 1 : 0);
  }
  for (std::size_t states = 1; states <= 3; ++states) {
    for_every_dfa(words.alphabet(), states, [&](const Dfa& dfa) {
      for (std::size_t x = 0; x < size; ++x) {
        embedding[x].push_back(dfa.accepts(words[x]) && states <= words[x].size() ? 1 : 0);
      }
      weights.push_back(dfa == even_a ? 1 : 0);
    });
  }
  const auto dot = [](const std::vector<int>& left, const std::vector<int>& right) {
    double sum = 0;
    for (std::size_t i = 0; i < left.size(); ++i) sum += left[i] * right[i];
    return sum;
  };

  const auto logs = gram_of(words, words, {.estimator = Estimator::exact, .log = true});
  const auto normalised = gram_of(words, words, {.estimator = Estimator::exact});
  for (std::size_t x = 0; x < size; ++x) {
    EXPECT_EQ(dot(weights, embedding[x]) > 0, even_a.accepts(words[x]));
    for (std::size_t y = 0; y < size; ++y) {
      const double inner = dot(embedding[x], embedding[y]);
      const double norms = dot(embedding[x], embedding[x]) * dot(embedding[y], embedding[y]);
      EXPECT_NEAR(std::exp(logs[x * size + y]), inner, 1e-9);
      EXPECT_NEAR(normalised[x * size + y], inner / std::sqrt(norms), 1e-13);
    }
  }
}

}  // namespace nerode::testing
