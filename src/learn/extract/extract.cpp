#include "nerode/learn/extract.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/teamwork.hpp"
#include "learn/auto/estimate.hpp"
#include "learn/extract/queries.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/learn/auto.hpp"

namespace nerode {
namespace {

constexpr StateRange kUsualLengths = {0, 15};
constexpr std::size_t kMostQuerySymbols = 250'000'000;
constexpr std::size_t kFirstQueries = 125;
/// An automaton that foretells so many answers, and as many as it learned from, is done.
constexpr std::size_t kConvincingQueries = 2000;
/// The fidelity that twice the states must gain. An automaton that never differs has it for free.
constexpr double kPriceOfDoubling = 0.005;

Sample rows_between(const Sample& sample, std::size_t first, std::size_t end) {
  return sample.select(std::views::iota(first, end) | std::ranges::to<std::vector>());
}

bool has_one_class(const Sample& sample) {
  return sample.count(sample.labels()[0]) == sample.size();
}

}  // namespace

Model Extraction::model() const {
  Model model{.classifier = dfa, .method = "extract"};
  model.facts = {{"fidelity", fmt::format("{:.4f}", fidelity)},
                 {"fresh_strings", std::to_string(fresh_strings)},
                 {"queries", std::to_string(queries)}};
  return model;
}

Extractor::Extractor(Sample examples, const ExtractOptions& options, std::uint64_t seed)
    : examples_(std::move(examples)), options_(options), random_(seed, "extract") {
  if (examples_.size() == 0 && !options.lengths) options_.lengths = kUsualLengths;
  const std::optional<StateRange>& lengths = options_.lengths;
  if (examples_.alphabet().size() == 0) throw InputError("there are no symbols to make queries of");
  if (options.queries < kFewestQueries || options.queries > kMostQueries)
    throw InputError(fmt::format("‹queries› must be from {} to {}", kFewestQueries, kMostQueries));
  if (lengths && (lengths->first > lengths->last || lengths->last > kLongestQuery))
    throw InputError(fmt::format("‹lengths› go up to {}, the shorter first", kLongestQuery));
  const std::size_t length = lengths ? std::midpoint(lengths->first, lengths->last)
                                     : examples_.strings().symbols().size() / examples_.size();
  if (options.queries * length > kMostQuerySymbols) {
    throw InputError(
        fmt::format("{} queries of about {} symbols pass the limit of {} symbols in all; lower "
                    "‹queries› or ‹lengths›",
                    options.queries, length, kMostQuerySymbols));
  }
  if (options.max_states == 0UZ) throw InputError("‹max-states› must be at least 1");
  if (!(options.effort > 0)) throw InputError("‹effort› must be positive");
}

std::size_t Extractor::checking_queries() const { return options_.queries / 5; }

const Sample& Extractor::questions(const Context& context) {
  const auto draw = [&](std::size_t count) {
    return new_queries(count, asked_, examples_, options_.lengths, random_);
  };
  Strings strings;
  if (!first_check_) {
    const bool convincing = asked_.size() >= 2 * kConvincingQueries && !has_one_class(asked_) &&
                            candidates_.back().classify(asked_) == asked_.labels();
    if (asked_.size() > 0 && !convincing) learn(context);
    const std::size_t left = options_.queries - checking_queries() - asked_.size();
    if (!convincing) strings = draw(std::min(std::max(asked_.size(), kFirstQueries), left));
    if (strings.empty()) {
      if (has_one_class(asked_))
        context.note("all queries got one label; give strings of each class in ‹like›");
      first_check_ = asked_.size();
      strings = draw(checking_queries());
    }
  }
  return questions_ = Sample(examples_.alphabet(), std::move(strings));
}

void Extractor::answer(std::span<const Label> labels, const Labelling& labelling) {
  if (labels.size() != questions_.size() || std::ranges::contains(labels, Label::unknown)) {
    throw InputError(
        fmt::format("the classifier must give a label to each of {} strings, and gave {}",
                    questions_.size(), labels.size() - std::ranges::count(labels, Label::unknown)));
  }
  Strings strings = asked_.strings();
  for (std::size_t row = 0; row < questions_.size(); ++row) strings.push_back(questions_[row]);
  std::vector<Label> all = asked_.labels();
  all.append_range(labels);
  if (labelling != asked_.labelling()) candidates_.clear();
  asked_ = Sample(examples_.alphabet(), std::move(strings), std::move(all), {}, labelling);
  if (candidates_.empty()) candidates_.push_back(baseline_automaton(asked_));
}

void Extractor::learn(const Context& context) {
  if (has_one_class(asked_)) return;
  // The rounds double, so their efforts add up to about the whole.
  const double share = static_cast<double>(asked_.size()) / static_cast<double>(options_.queries);
  PosteriorOptions own{options_.max_states, options_.effort * (0.45 * share + 0.02)};
  const Dfa dfa = choose_automaton(asked_, own, without_news(context)).learned.dfa;
  context.throw_if_stop_requested();
  context.inform(fmt::format("{} queries: {} states", asked_.size(), dfa.states()));
  if (dfa != candidates_.back()) candidates_.push_back(dfa);
}

Extraction Extractor::result() const {
  // Half of the last queries help to choose, and the others judge. If the strings ran out, all were
  // seen.
  const std::size_t first = first_check_.value();
  const bool ran_out = asked_.size() - first < checking_queries() / 2;
  const std::size_t middle = std::midpoint(first, asked_.size());
  const Sample fresh = ran_out ? asked_ : rows_between(asked_, middle, asked_.size());
  const Sample seen = ran_out ? asked_ : rows_between(asked_, 0, middle);
  const Dfa& dfa = *std::ranges::min_element(candidates_, {}, [&](const Dfa& one) {
    // A class with few strings counts as much as any other, or one state would do.
    const double agreement = score(seen, one.classify(seen)).confusion.balanced_accuracy();
    return kPriceOfDoubling * (std::log2(one.states()) - (agreement == 1 ? 1 : 0)) - agreement;
  });

  Extraction extraction{dfa, tally_of(dfa, fresh).share(), ran_out ? 0 : fresh.size(),
                        asked_.size()};
  const std::vector<Label> answers = dfa.classify(asked_);
  for (std::size_t row = 0; row < asked_.size(); ++row) {
    if (answers[row] != asked_.labels()[row] &&
        (!extraction.difference || shortlex_less(asked_[row], *extraction.difference)))
      extraction.difference.emplace(std::from_range, asked_[row]);
  }
  return extraction;
}

Extraction extract(const Model& model, const Sample& examples, const ExtractOptions& options,
                   const Context& context) {
  if (model.labelling().traces() != Traces::none)
    throw InputError("this model gives traces, and only one of classes can be queried");
  const Svm* const svm = std::get_if<Svm>(&model.classifier);
  const Sample& like = examples.size() == 0 && svm != nullptr ? svm->support : examples;
  Extractor extractor(like.over(model.alphabet().united_with(like.alphabet())), options,
                      context.seed);
  while (true) {
    const Sample& questions = extractor.questions(context);
    if (questions.size() == 0) return extractor.result();
    extractor.answer(model.classify(questions, context), model.labelling());
  }
}

}  // namespace nerode
