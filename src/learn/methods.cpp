// The table of methods. Help, sweeps, reports, Python and the contract test all read it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "learn/merged.hpp"
#include "learn/nets.hpp"
#include "nerode/automata/counts.hpp"
#include "nerode/grow/grow.hpp"
#include "nerode/learn/auto.hpp"
#include "nerode/learn/method.hpp"
#include "nerode/merge/counts.hpp"
#include "nerode/merge/edsm.hpp"
#include "nerode/merge/exact.hpp"
#include "nerode/merge/rpni.hpp"

namespace nerode {
namespace {

constexpr double kSearchSeconds = 60;

constexpr Method::Guarantees kMerging = {.automaton = true, .consistent = true, .seedless = true};
constexpr Method::Guarantees kSeededMerging = {.automaton = true, .consistent = true};

using Takes = Method::Takes;

template <Learned (*kLearner)(const Sample&, const Context&)>
Result learn_merged(const Sample& sample, const MethodOptions& /*options*/,
                    const Context& context) {
  return result_of(kLearner(sample, context));
}

template <Learned (*kSearch)(const Sample&, const Context&)>
Result learn_exact(const Sample& sample, const MethodOptions& /*options*/, const Context& context) {
  const Learned learned = kSearch(sample, context);
  Result result = result_of(learned);
  std::vector<Fact>& facts = result.model->facts;
  facts.push_back({"minimal", learned.minimal ? "yes" : "no"});
  if (!learned.minimal) facts.push_back({"lower_bound", std::to_string(learned.lower_bound)});
  return result;
}

Result learn_beam(const Sample& sample, const MethodOptions& options, const Context& context) {
  BeamOptions own = options.beam;
  own.start = options.posterior.start;
  own.spent = options.posterior.spent;
  return result_of(beam(sample, own, context));
}

/// They give an automaton its scores.
Learned with_counts(Learned learned, const Sample& sample) {
  if (sample.traces() == Traces::none && !learned.dfa.is_probabilistic())
    learned.dfa.set_counts({count_strings(learned.dfa, sample).ends});
  return learned;
}

template <Learned (*kSearch)(const Sample&, const PosteriorOptions&, const Context&)>
Result learn_by_posterior(const Sample& sample, const MethodOptions& options,
                          const Context& context) {
  return result_of(with_counts(kSearch(sample, options.posterior, context), sample));
}

Result learn_auto(const Sample& sample, const MethodOptions& options, const Context& context) {
  Choice choice = choose_automaton(sample, options.posterior, context);
  Result result = result_of(with_counts(std::move(choice.learned), sample));
  std::vector<Fact>& facts = result.model->facts;
  facts.push_back({"chosen_method", std::string(choice.method)});
  if (choice.estimated_accuracy)
    facts.push_back({"estimated_accuracy", fmt::format("{:.4f}", *choice.estimated_accuracy)});
  if (choice.found_nothing)
    result.warning =
        "found nothing: no automaton is likely to classify new strings better than always "
        "answering the commonest class. More strings or a longer ‹time-limit› may help";
  return result;
}

Result learn_svm(const Sample& sample, const MethodOptions& options, const Context& context) {
  SvmResult trained = train_svm(sample, options.svm, context);
  Model model{.classifier = std::move(trained.svm)};
  if (trained.validation_accuracy) {
    model.facts.push_back(
        {"validation_accuracy", fmt::format("{:.4f}", *trained.validation_accuracy)});
  }
  return {trained.cut_short ? Result::Status::cut_short : Result::Status::finished,
          std::move(model)};
}

double svm_cost(const SampleSize& size, const MethodOptions& /*options*/) {
  return 0.02 + 5e-4 * std::min(size.strings, 1000.0) + 1e-6 * size.symbols;
}

template <NetOrder kOrder>
std::vector<Result> learn_nets_of(std::span<const Task> tasks, const MethodOptions& options,
                                  const Context& context) {
  return learn_nets(kOrder, tasks, options, context);
}

/// A guess at the seconds, from the sample's symbols.
struct PowerLaw {
  double nanoseconds;
  double exponent;

  double operator()(const SampleSize& size, const MethodOptions& /*options*/) const {
    return nanoseconds * 1e-9 * std::pow(size.symbols + size.strings, exponent);
  }
};

std::vector<std::string_view> net_options(std::vector<std::string_view> more = {}) {
  more.insert(more.begin(),
              {"hidden", "rate", "momentum", "tolerance", "min-epochs", "max-epochs"});
  return more;
}

}  // namespace

std::span<const Method> methods() {
  static const std::vector<Method> table = {
      {.name = "auto",
       .summary = "tries the learners of automata that suit the sample, and takes the best",
       .takes = Takes::traces,
       .options = {"max-states", "effort"},
       .guarantees = {.automaton = true},
       .takes_positives_alone = true,
       .uses_team = true,
       .resumes = true,
       .cost = PowerLaw{.nanoseconds = 50000, .exponent = 1},
       .learn = learn_auto},
      {.name = "rnn1",
       .summary = "first-order recurrent net",
       .options = net_options(),
       .paper_table = 1,
       .cost = net_cost,
       .learn_batch = learn_nets_of<NetOrder::first>,
       .batch = 80},
      {.name = "rnn2",
       .summary = "second-order recurrent net",
       .options = net_options({"second-order-bias"}),
       .paper_table = 1,
       .cost = net_cost,
       .learn_batch = learn_nets_of<NetOrder::second>,
       .batch = 80},
      {.name = "dufa1",
       .summary = "automaton extracted from a first-order net",
       .options = net_options({"candidates"}),
       .guarantees = kSeededMerging,
       .paper_table = 2,
       .cost = PowerLaw{.nanoseconds = 300, .exponent = 1.3},
       .refine = extract_from_net,
       .base = "rnn1"},
      {.name = "dufa2",
       .summary = "automaton extracted from a second-order net",
       .options = net_options({"second-order-bias", "candidates"}),
       .guarantees = kSeededMerging,
       .paper_table = 2,
       .cost = PowerLaw{.nanoseconds = 300, .exponent = 1.3},
       .refine = extract_from_net,
       .base = "rnn2"},
      {.name = "rpni",
       .summary = "state merging in a fixed order, on the prefixes of the positives",
       .takes = Takes::traces,
       .guarantees = kMerging,
       .cost = PowerLaw{.nanoseconds = 20, .exponent = 1.1},
       .learn = learn_merged<rpni>},
      {.name = "rpni-apta",
       .summary = "state merging in a fixed order, on the prefixes of all strings",
       .takes = Takes::traces,
       .guarantees = kMerging,
       .cost = PowerLaw{.nanoseconds = 20, .exponent = 1.1},
       .learn = learn_merged<rpni_apta>},
      {.name = "edsm",
       .summary = "state merging that takes the merge with most evidence first",
       .takes = Takes::traces,
       .guarantees = kMerging,
       .cost = PowerLaw{.nanoseconds = 20, .exponent = 1.3},
       .learn = learn_merged<edsm>},
      {.name = "exact",
       .summary = "a smallest complete automaton, by exhaustive search",
       .takes = Takes::traces,
       .guarantees = kMerging,
       .default_time_limit = kSearchSeconds,
       .cost = PowerLaw{.nanoseconds = 1, .exponent = 2.2},
       .learn = learn_exact<exact>},
      {.name = "exact-trim",
       .summary = "a smallest automaton, its dead state not counted",
       .guarantees = kMerging,
       .default_time_limit = kSearchSeconds,
       .cost = PowerLaw{.nanoseconds = 1, .exponent = 2.2},
       .learn = learn_exact<exact_trim>},
      {.name = "exact-walk",
       .summary = "a small automaton under which the strings are likeliest as random walks",
       .guarantees = kMerging,
       .default_time_limit = kSearchSeconds,
       .cost = PowerLaw{.nanoseconds = 1, .exponent = 2.2},
       .learn = learn_exact<exact_walk>},
      {.name = "beam",
       .summary = "beam search over merges, for samples too sparse for edsm",
       .takes = Takes::traces,
       .options = {"width"},
       .guarantees = kSeededMerging,
       .uses_team = true,
       .resumes = true,
       .default_time_limit = kSearchSeconds,
       .cost = PowerLaw{.nanoseconds = 30, .exponent = 2},
       .learn = learn_beam},
      {.name = "noisy",
       .summary = "the likeliest automaton if some labels are wrong",
       .takes = Takes::classes,
       .options = {"max-states", "effort"},
       .guarantees = {.automaton = true},
       .uses_team = true,
       .resumes = true,
       .cost = PowerLaw{.nanoseconds = 50000, .exponent = 1},
       .learn = learn_by_posterior<noisy>},
      {.name = "walks",
       .summary = "the likeliest automaton if the positive strings are runs of a system",
       .takes = Takes::classes,
       .options = {"effort"},
       .guarantees = kSeededMerging,
       .takes_positives_alone = true,
       .uses_team = true,
       .resumes = true,
       .cost = PowerLaw{.nanoseconds = 50000, .exponent = 1},
       .learn = learn_by_posterior<walks>},
      {.name = "grow",
       .summary = "a complete automaton, grown and rewired, for long strings",
       .takes = Takes::classes,
       .options = {"max-states", "effort"},
       .guarantees = {.automaton = true},
       .uses_team = true,
       .resumes = true,
       .cost = PowerLaw{.nanoseconds = 50000, .exponent = 1},
       .learn = learn_by_posterior<grown>},
      {.name = "svm",
       .summary = "support vector machine on the kernel of random DFAs",
       .takes = Takes::classes,
       .options = {"kernel", "prior", "states", "cost", "dfas", "select"},
       .cost = svm_cost,
       .learn = learn_svm},
  };
  return table;
}

}  // namespace nerode
