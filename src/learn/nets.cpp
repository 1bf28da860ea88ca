#include "learn/nets.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "learn/merged.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/merge/dufa.hpp"
#include "nerode/neural/train.hpp"

namespace nerode {
namespace {

Result result_of(Training& training) {
  Result result{.status = training.cut_short ? Result::Status::cut_short : Result::Status::finished,
                .training = {{training.epochs, training.converged}},
                .seconds = training.seconds};
  if (!training.net.finite()) {
    result.status = Result::Status::failed;
    result.error = std::make_exception_ptr(
        std::runtime_error("the net's weights overflowed: lower ‹rate› or ‹hidden›"));
  } else if (training.epochs > 0 || training.seconds > 0) {  // Or else its turn never came.
    result.model = Model{.classifier = std::move(training.net),
                         .facts = {{"epochs", std::to_string(training.epochs)},
                                   {"converged", training.converged ? "yes" : "no"}}};
  }
  return result;
}

Training untrained(NetOrder order, const Task& task, const MethodOptions& options) {
  const Sample& sample = *task.sample;
  require_two_classes(sample, "a net");
  if (sample.count(Label::unknown) == sample.size()) {
    throw InputError("a net needs a labelled string to learn from");
  }
  Random random(task.seed, "first weights", static_cast<std::uint64_t>(order));
  Net net = random_net(sample.alphabet(), order, options.hidden.value_or(kDefaultHiddenUnits),
                       options.second_order_bias, random);
  net.labelling = sample.labelling();
  return {.sample = &sample, .net = std::move(net), .time_limit = task.time_limit};
}

}  // namespace

double net_cost(const SampleSize& size, const MethodOptions& options) {
  const double quads = std::ceil(static_cast<double>(options.hidden.value_or(size.hidden)) / 4);
  return 9e-9 * quads * quads * (size.symbols + size.strings) * options.training.expected_epochs();
}

std::vector<Result> learn_nets(NetOrder order, std::span<const Task> tasks,
                               const MethodOptions& options, const Context& context) {
  std::vector<Result> results(tasks.size());
  std::vector<Training> trainings;
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    try {
      trainings.push_back(untrained(order, tasks[index], options));
    } catch (const InputError&) {
      results[index] = {.status = Result::Status::failed, .error = std::current_exception()};
    }
  }
  train(trainings, options.training, context);
  auto training = trainings.begin();
  for (Result& result : results) {
    if (!result.error) result = result_of(*training++);
  }
  return results;
}

Result extract_from_net(const Sample& sample, Result of_net, const MethodOptions& options,
                        const Context& context) {
  const auto states_at = [&](const PrefixTree& tree) {
    return hidden_states(std::get<Net>(of_net.model->classifier), tree.parents, tree.symbols,
                         context);
  };
  const bool hurried = of_net.status == Result::Status::cut_short;
  Learned learned = extract_dufa(sample, states_at, {options.dufa.candidates, hurried}, context);
  return result_of(std::move(learned), std::move(of_net));
}

}  // namespace nerode
