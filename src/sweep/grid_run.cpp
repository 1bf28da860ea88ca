#include <fmt/format.h>

#include <algorithm>

#include "nerode/automata/compare.hpp"
#include "nerode/benchmark/score.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/sweep/grid.hpp"

namespace nerode {
namespace {

float percent_of(const Tally& tally) {
  if (tally.total == 0) return kNoRate;
  return static_cast<float>(100 * static_cast<double>(tally.right) /
                            static_cast<double>(tally.total));
}

/// Of always answering the training sample's commonest label.
Tally baseline_of(const Instance& instance, const Score& counts) {
  const Sample& train = *instance.train;
  Label usual = commonest_label(train);
  if (instance.listed_test && instance.listed_test->labelling() != train.labelling()) {
    usual = translated(usual, train.labelling().places_in(instance.listed_test->labelling()));
  }
  if (counts.confusion.classes() == 0) {
    const Sample& test = *instance.listed_test;
    return score(test, std::vector(test.outputs().size(), usual)).strings;
  }
  return {usual == Label::unknown ? 0 : counts.confusion.of_class(usual).total,
          counts.strings.total};
}

void record_failure(const std::exception_ptr& error, Row& row) {
  try {
    std::rethrow_exception(error);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::bad_alloc&) {
    row = {};  // It says nothing of the run, which may well fit another time.
  } catch (const std::exception& failure) {
    row.status = RunStatus::failed;
    row.set_reason(with_flags(failure.what()));
  }
}

void record_score(const Model& model, Instance& instance, const Context& context, Row& row) {
  if (model.dfa() == nullptr) instance.listed_test = instance.test();  // For the other trials too.
  const Score counts = score(model, instance, context);
  row.classes = static_cast<std::uint32_t>(counts.confusion.classes());
  if (row.classes == 2) {
    row.pos = percent_of(counts.confusion.of_class(Label::positive));
    row.neg = percent_of(counts.confusion.of_class(Label::negative));
  } else if (row.classes > 2) {
    row.balanced = static_cast<float>(100 * counts.confusion.balanced_accuracy());
  }
  row.tot = percent_of(counts.strings);
  row.baseline = percent_of(baseline_of(instance, counts));
  const Dfa* dfa = model.dfa();
  row.states = dfa != nullptr ? static_cast<std::uint32_t>(dfa->states()) : 0;
  if (dfa == nullptr || !instance.target) {
    row.success = counts.strings.right == counts.strings.total ? 1 : 0;
  } else {  // Minimal acceptors are equal if they are equivalent, which is quicker to see.
    row.success =
        (dfa->labelling().binary() ? *dfa == *instance.target : equivalent(*dfa, *instance.target))
            ? 1
            : 0;
  }
}

Row row_of(const Result& result, double time_limit, Instance& instance, const Context& context) {
  const bool cut_short = result.status == Result::Status::cut_short;
  Row row{.seconds = static_cast<float>(result.seconds),
          .status = cut_short ? RunStatus::timed_out : RunStatus::done};
  if (result.training) {
    row.epochs = static_cast<std::uint32_t>(result.training->epochs);
    row.converged = result.training->converged ? 1 : 0;
  }
  if (cut_short) {
    row.set_reason(fmt::format("passed the time limit of {} s; {}", time_limit,
                               result.model ? "scored as it stood" : "no model yet"));
  }
  try {
    if (result.error) std::rethrow_exception(result.error);
    if (result.model) record_score(*result.model, instance, context, row);
  } catch (const std::exception&) {
    record_failure(std::current_exception(), row);
  }
  return row;
}

std::uint64_t trial_seed(std::uint64_t seed, std::uint64_t problem, std::uint64_t sample,
                         std::uint64_t trial) {
  return random_block({seed, problem}, {sample, trial, 1, 0})[0];
}

}  // namespace

std::vector<Row> Grid::run_unit(std::size_t unit, const Context& context) const {
  Context alone;
  alone.stop_requested = context.stop_requested;
  return run(units_.at(unit), alone);
}

std::vector<Row> Grid::run(const Unit& unit, const Context& context) const {
  const Problem& problem = problems_[unit.problem];
  const Family& family = families_[unit.family];
  const std::uint32_t fits_per_sample = family.root->guarantees.seedless ? 1 : unit.trials;
  const std::uint32_t trials_per_fit = unit.trials / fits_per_sample;
  const std::uint32_t batch_samples = family.root->batch > 1 ? unit.samples : 1;
  const std::size_t members = family.members.size();
  const std::uint64_t problem_key = hash_text(problem.name);
  const std::vector<std::uint64_t> runs = runs_of(unit);

  Context scoring = context;  // A model that was cut short is still scored.
  scoring.deadline = Clock::time_point::max();

  std::vector<Row> rows(runs.size());
  std::vector<Instance> instances(batch_samples);
  std::vector<Task> tasks;
  std::vector<const Method*> methods;
  methods.reserve(family.members.size());
  for (const std::uint32_t member : family.members)
    methods.push_back(&method_named(shape_.methods[member]));
  MethodOptions options = spec_.options;
  options.hidden = options.hidden.value_or(problem.size.hidden);
  const auto run_batch = [&](std::uint32_t first_sample, std::span<Row> batch_rows) {
    tasks.clear();
    for (std::uint32_t place = 0; place < batch_samples; ++place) {
      instances[place] = problem.instance(first_sample + place);
      for (std::uint32_t trial = 0; trial < fits_per_sample; ++trial) {
        tasks.push_back({.sample = instances[place].train.get(),
                         .seed = trial_seed(spec_.seed, problem_key, first_sample + place,
                                            unit.first_trial + trial),
                         .time_limit = family.time_limit});
      }
    }
    const auto results = run_methods(methods, tasks, options, context);
    context.throw_if_stop_requested();
    for (std::size_t member = 0; member < members; ++member) {
      for (std::size_t index = 0; index < tasks.size(); ++index) {
        const Row row = row_of(results[member][index], family.time_limit,
                               instances[index / fits_per_sample], scoring);
        for (std::size_t copy = 0; copy < trials_per_fit; ++copy) {
          batch_rows[(index * trials_per_fit + copy) * members + member] = row;
        }
      }
    }
  };

  const std::size_t rows_per_sample = unit.trials * members;
  for (std::uint32_t sample = 0; sample < unit.samples; sample += batch_samples) {
    const auto batch_rows =
        std::span(rows).subspan(sample * rows_per_sample, batch_samples * rows_per_sample);
    try {
      run_batch(unit.first_sample + sample, batch_rows);
    } catch (const std::exception&) {
      for (Row& row : batch_rows) record_failure(std::current_exception(), row = {});
    }
  }
  for (std::size_t index = 0; index < rows.size(); ++index) rows[index].run = runs[index];
  return rows;
}

}  // namespace nerode
