// The table of methods. Help, sweeps, reports, Python and the contract test all read it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "learn/nets.hpp"
#include "learn/one_by_one.hpp"
#include "nerode/learn/method.hpp"
#include "nerode/merge/edsm.hpp"
#include "nerode/merge/exact.hpp"
#include "nerode/merge/rpni.hpp"

namespace nerode {
namespace {

constexpr double kSearchSeconds = 60;

constexpr Method::Guarantees kMerging = {.automaton = true, .consistent = true, .seedless = true};
constexpr Method::Guarantees kSeededMerging = {.automaton = true, .consistent = true};

template <Learned (*kLearner)(const Sample&, const Context&)>
void fit_merged(Fit& fit, const MethodOptions& /*options*/, const Context& context) {
  keep_learned(kLearner(*fit.sample, context), fit);
}

template <Learned (*kSearch)(const Sample&, const Context&)>
void fit_exact(Fit& fit, const MethodOptions& /*options*/, const Context& context) {
  const Learned learned = kSearch(*fit.sample, context);
  keep_learned(learned, fit);
  fit.model->facts.push_back({"minimal", learned.minimal ? "yes" : "no"});
  if (!learned.minimal)
    fit.model->facts.push_back({"lower_bound", std::to_string(learned.lower_bound)});
}

void fit_beam(Fit& fit, const MethodOptions& options, const Context& context) {
  keep_learned(beam(*fit.sample, options.beam, context), fit);
}

void fit_svm(Fit& fit, const MethodOptions& options, const Context& context) {
  SvmResult result = train_svm(*fit.sample, options.svm, context);
  fit.model = Model{.classifier = std::move(result.svm)};
  fit.cut_short = result.cut_short;
  if (result.validation_accuracy) {
    fit.model->facts.push_back(
        {"validation_accuracy", fmt::format("{:.4f}", *result.validation_accuracy)});
  }
  if (result.parts > 1) fit.model->facts.push_back({"parts", std::to_string(result.parts)});
}

double svm_cost(const SampleSize& size, const MethodOptions& /*options*/) {
  const double validated = std::min(size.strings, 2000.0);
  return 0.01 + 1e-6 * validated * validated + 3e-8 * size.strings * size.strings;
}

template <NetOrder kOrder>
void fit_nets_of(std::span<Fit> fits, const MethodOptions& options, const Context& context) {
  fit_nets(kOrder, fits, options, context);
}

/// A guess of so many nanoseconds, times the sample's symbols to the power kTenths / 10.
template <int kNanoseconds, int kTenths>
double power_law(const SampleSize& size, const MethodOptions& /*options*/) {
  return kNanoseconds * 1e-9 * std::pow(size.symbols + size.strings, kTenths / 10.0);
}

std::vector<std::string_view> net_options(std::vector<std::string_view> more = {}) {
  more.insert(more.begin(),
              {"hidden", "rate", "momentum", "tolerance", "min-epochs", "max-epochs"});
  return more;
}

}  // namespace

std::span<const Method> methods() {
  static const std::vector<Method> table = {
      {.name = "rnn1",
       .summary = "first-order recurrent net",
       .options = net_options(),
       .batch = 80,
       .cost = net_cost,
       .fit = fit_nets_of<NetOrder::first>},
      {.name = "rnn2",
       .summary = "second-order recurrent net",
       .options = net_options({"second-order-bias"}),
       .batch = 80,
       .cost = net_cost,
       .fit = fit_nets_of<NetOrder::second>},
      {.name = "dufa1",
       .summary = "automaton extracted from a first-order net",
       .options = net_options({"candidates"}),
       .guarantees = kSeededMerging,
       .base = "rnn1",
       .cost = power_law<300, 13>,
       .fit = one_by_one<fit_dufa>},
      {.name = "dufa2",
       .summary = "automaton extracted from a second-order net",
       .options = net_options({"second-order-bias", "candidates"}),
       .guarantees = kSeededMerging,
       .base = "rnn2",
       .cost = power_law<300, 13>,
       .fit = one_by_one<fit_dufa>},
      {.name = "rpni",
       .summary = "state merging in a fixed order, on the prefixes of the positives",
       .guarantees = kMerging,
       .cost = power_law<20, 11>,
       .fit = one_by_one<fit_merged<rpni>>},
      {.name = "rpni-apta",
       .summary = "state merging in a fixed order, on the prefixes of both classes",
       .guarantees = kMerging,
       .cost = power_law<20, 11>,
       .fit = one_by_one<fit_merged<rpni_apta>>},
      {.name = "edsm",
       .summary = "state merging that takes the merge with most evidence first",
       .guarantees = kMerging,
       .cost = power_law<20, 13>,
       .fit = one_by_one<fit_merged<edsm>>},
      {.name = "exact",
       .summary = "a smallest complete automaton, by exhaustive search",
       .guarantees = kMerging,
       .default_time_limit = kSearchSeconds,
       .cost = power_law<1, 22>,
       .fit = one_by_one<fit_exact<exact>>},
      {.name = "exact-trim",
       .summary = "a smallest automaton, its dead state not counted",
       .guarantees = kMerging,
       .default_time_limit = kSearchSeconds,
       .cost = power_law<1, 22>,
       .fit = one_by_one<fit_exact<exact_trim>>},
      {.name = "exact-walk",
       .summary = "a small automaton under which the strings are likeliest as random walks",
       .guarantees = kMerging,
       .default_time_limit = kSearchSeconds,
       .cost = power_law<1, 22>,
       .fit = one_by_one<fit_exact<exact_walk>>},
      {.name = "beam",
       .summary = "beam search over merges, for samples too sparse for edsm",
       .options = {"width"},
       .guarantees = kSeededMerging,
       .uses_team = true,
       .default_time_limit = kSearchSeconds,
       .cost = power_law<30, 20>,
       .fit = one_by_one<fit_beam>},
      {.name = "svm",
       .summary = "support vector machine on the kernel of random DFAs",
       .options = {"kernel", "states", "cost", "dfas", "working-set"},
       .cost = svm_cost,
       .fit = one_by_one<fit_svm>},
  };
  return table;
}

}  // namespace nerode
