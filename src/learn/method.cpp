#include "nerode/learn/method.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "nerode/learn/auto.hpp"
#include "nerode/merge/dufa.hpp"

namespace nerode {

namespace {

bool can_learn(const Method& method, const Labelling& labelling) {
  return labelling.binary() ||
         method.takes >=
             (labelling.traces() == Traces::none ? Method::Takes::classes : Method::Takes::traces);
}

/// Calls work(context), with the task's seed and deadline, and turns what it throws into a status.
template <typename Work>
Result attempt(const Task& task, const Context& context, const Work& work) {
  const Clock::time_point start = Clock::now();
  Context own = context.limited_to(task.time_limit);
  own.seed = task.seed;
  Result result;
  try {
    result = work(own);
  } catch (const Interrupted&) {
    result.status = Result::Status::cut_short;
  } catch (const std::exception&) {
    result = {.status = Result::Status::failed, .error = std::current_exception()};
  }
  result.seconds += seconds_since(start);
  return result;
}

std::vector<Result> run_root(const Method& root, std::span<const Task> tasks,
                             const MethodOptions& options, const Context& context) {
  if (root.learn_batch != nullptr) return root.learn_batch(tasks, options, context);
  std::vector<Result> results;
  for (const Task& task : tasks) {
    results.push_back(attempt(task, context, [&](const Context& own) {
      if (!results.empty()) own.throw_if_stop_requested();
      return root.learn(*task.sample, options, own);
    }));
  }
  return results;
}

}  // namespace

void Method::check(const Labelling& labelling) const {
  if (can_learn(*this, labelling)) return;
  std::string able;
  for (const Method& method : methods()) {
    if (can_learn(method, labelling))
      able += fmt::format("{}{}", able.empty() ? "" : ", ", method.name);
  }
  throw InputError(fmt::format("{} learns {} only, and there are {}; use one of {}", name,
                               takes == Takes::classes ? "classes" : "two classes",
                               labelling.text(), able));
}

SampleSize size_of(const Sample& sample) {
  return {.strings = static_cast<double>(sample.size()),
          .symbols = static_cast<double>(sample.strings().symbols().size()),
          .alphabet = static_cast<double>(sample.alphabet().size())};
}

const Method& method_named(std::string_view name) {
  std::string names;
  for (const Method& method : methods()) {
    if (method.name == name) return method;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", method.name);
  }
  throw InputError(fmt::format("'{}' is not a method; choose from {}", name, names));
}

std::vector<std::vector<Result>> run_methods(std::span<const Method* const> family,
                                             std::span<const Task> tasks,
                                             const MethodOptions& options, const Context& context) {
  const Method& root = family[0]->base.empty() ? *family[0] : method_named(family[0]->base);
  // A base that only serves others leaves them half of the time.
  const bool serves =
      !std::ranges::contains(family, &root) && context.deadline != Clock::time_point::max();
  std::vector<Result> of_root =
      serves
          ? run_root(root, tasks, options, context.limited_to(-seconds_since(context.deadline) / 2))
          : run_root(root, tasks, options, context);
  std::vector<std::vector<Result>> results(family.size());
  for (std::size_t member = 0; member < family.size(); ++member) {
    for (std::size_t index = 0; index < tasks.size() && family[member] != &root; ++index) {
      const Result& base = of_root[index];
      results[member].push_back(
          !base.model ? base : attempt(tasks[index], context, [&](const Context& own) {
            if (index > 0) own.throw_if_stop_requested();
            return family[member]->refine(*tasks[index].sample, base, options, own);
          }));
    }
  }
  if (const auto own = std::ranges::find(family, &root); own != family.end())
    results[own - family.begin()] = std::move(of_root);
  return results;
}

Model learn(const Method& method, const Sample& sample, const MethodOptions& options,
            const Context& context) {
  if (std::ranges::all_of(sample.outputs(), [](Label label) { return label == Label::unknown; })) {
    throw InputError("there is no labelled string to learn from");
  }
  method.check(sample.labelling());
  // A contradiction should show before the base has spent its time.
  if (!method.base.empty() && method.guarantees.consistent) refuse_contradictions(sample, context);

  const bool has_deadline = context.deadline != Clock::time_point::max();
  Task task{&sample, context.seed};
  if (!has_deadline) task.time_limit = method.default_time_limit;
  Result result = std::move(run_methods(std::array{&method}, {&task, 1}, options, context)[0][0]);
  if (result.error) std::rethrow_exception(result.error);
  if (!result.model) {
    context.throw_if_stop_requested();
    throw std::runtime_error(fmt::format("{} had no model yet at the time limit", method.name));
  }
  if (!result.warning.empty()) context.note(result.warning);
  // What `walks` finds in the runs, it does not need from the labels.
  if (const Dfa* dfa = result.model->dfa(); dfa != nullptr && !method.takes_positives_alone &&
                                            result.status == Result::Status::finished &&
                                            only_memorises(*dfa, sample)) {
    context.note(fmt::format(
        "{}'s automaton only memorises the sample: its {} states take longer to describe than the "
        "labels do, so it is unlikely to classify new strings well. Try ‹method auto›",
        method.name, dfa->states()));
  }
  result.model->method = method.name;
  result.model->splitting = sample.origin().splitting;
  result.model->finished = result.status == Result::Status::finished;
  return std::move(*result.model);
}

}  // namespace nerode
