#include "learn/nets.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "learn/one_by_one.hpp"
#include "nerode/merge/dufa.hpp"
#include "nerode/merge/rpni.hpp"
#include "nerode/neural/train.hpp"

namespace nerode {
namespace {

void keep_training(Training& training, Fit& fit) {
  fit.cut_short = training.cut_short;
  fit.epochs = training.epochs;
  fit.converged = training.converged;
  fit.seconds = training.seconds;
  if (!training.net.finite()) {
    fit.error = std::make_exception_ptr(
        std::runtime_error("the net's weights overflowed: lower ‹rate› or ‹hidden›"));
  } else if (training.epochs > 0 || training.seconds > 0) {  // Or else its turn never came.
    fit.model = Model{.classifier = std::move(training.net),
                      .facts = {{"epochs", std::to_string(training.epochs)},
                                {"converged", training.converged ? "yes" : "no"}}};
  }
}

}  // namespace

double net_cost(const SampleSize& size, const MethodOptions& options) {
  const double quads = std::ceil(static_cast<double>(options.hidden.value_or(size.hidden)) / 4);
  return 9e-9 * quads * quads * (size.symbols + size.strings) * options.training.expected_epochs();
}

void fit_nets(NetOrder order, std::span<Fit> fits, const MethodOptions& options,
              const Context& context) {
  std::vector<Training> trainings;
  for (Fit& fit : fits) {
    try {
      if (fit.sample->count(Label::unknown) == fit.sample->size()) {
        throw InputError("a net needs a labelled string to learn from");
      }
      Random random(fit.seed, "first weights", static_cast<std::uint64_t>(order));
      trainings.push_back({.sample = fit.sample,
                           .net = random_net(fit.sample->alphabet(), order,
                                             options.hidden.value_or(fit.default_hidden),
                                             options.second_order_bias, random),
                           .time_limit = fit.time_limit});
    } catch (const InputError&) {
      fit.error = std::current_exception();
    }
  }
  train(trainings, options.training, context);
  auto training = trainings.begin();
  for (Fit& fit : fits) {
    if (!fit.error) keep_training(*training++, fit);
  }
}

void fit_dufa(Fit& fit, const MethodOptions& options, const Context& context) {
  if (!fit.model) return;
  try {
    const PrefixTree tree = prefix_tree(*fit.sample, context);
    const std::vector<float> states =
        hidden_states(std::get<Net>(fit.model->classifier), tree.parents, tree.symbols, context);
    keep_learned(
        extract_dufa(*fit.sample, states, {options.dufa.candidates, fit.cut_short}, context), fit);
  } catch (const Interrupted&) {
    keep_learned(rpni_apta(*fit.sample, context),
                 fit);  // Stopped at once, as any merging would be.
  }
}

}  // namespace nerode
