#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "nerode/core/random.hpp"
#include "nerode/learn/model.hpp"
#include "nerode/merge/search.hpp"

namespace nerode {

inline constexpr std::size_t kFewestQueries = 100;
inline constexpr std::size_t kMostQueries = 10'000'000;
inline constexpr std::size_t kLongestQuery = 10'000;

struct ExtractOptions {
  std::size_t queries = 20'000;  ///< At most, with those that measure the fidelity.
  /// Of the queries. None: those of the examples, or up to 15 if there are none.
  std::optional<StateRange> lengths = {};
  std::optional<std::size_t> max_states = {};
  double effort = 4;  ///< Of all the searches together.
};

struct Extraction {
  Dfa dfa;
  /// The share of the fresh strings on which it agrees with the classifier.
  double fidelity = 0;
  std::size_t fresh_strings = 0;
  std::size_t queries = 0;
  /// The shortest query on which they differ.
  std::optional<std::vector<Symbol>> difference = {};

  /// With these as its facts.
  [[nodiscard]] Model model() const;
};

/// Learns a small automaton that mimics a classifier. Its queries are random strings, and splices
/// and edits of earlier ones of each class. A classifier that is nearly right is no small regular
/// language, so it learns with errors allowed, and a doubling of the states must gain half a point
/// of fidelity. The caller asks the classifier, on whichever thread suits it.
class Extractor {
 public:
  /// `examples` has the alphabet, and any strings like those that the classifier is meant for.
  /// Throws InputError for options out of range.
  Extractor(Sample examples, const ExtractOptions& options, std::uint64_t seed);

  /// The next strings to label, and none at the end. Throws Interrupted after a stop request.
  [[nodiscard]] const Sample& questions(const Context& context);
  /// A class for each of them. The labelling may add classes to that of earlier answers.
  void answer(std::span<const Label> labels, const Labelling& labelling);
  /// Once the questions have ended.
  [[nodiscard]] Extraction result() const;

 private:
  void learn(const Context& context);
  [[nodiscard]] std::size_t checking_queries() const;

  Sample examples_;
  ExtractOptions options_;
  Random random_;
  Sample asked_;
  Sample questions_;
  std::vector<Dfa> candidates_;
  std::optional<std::size_t> first_check_;  ///< The queries from there on teach nothing.
};

/// Of a model of classes. Without examples, an SVM's support strings serve.
Extraction extract(const Model& model, const Sample& examples = {},
                   const ExtractOptions& options = {}, const Context& context = {});

}  // namespace nerode
