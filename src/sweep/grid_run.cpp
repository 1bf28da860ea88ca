#include <fmt/format.h>

#include <algorithm>

#include "nerode/benchmark/score.hpp"
#include "nerode/sweep/grid.hpp"

namespace nerode {
namespace {

float percent_of(std::int64_t part, std::int64_t whole) {
  if (whole == 0) return kNoRate;
  return static_cast<float>(100 * static_cast<double>(part) / static_cast<double>(whole));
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
  const Tally counts = score(model, instance, context);
  const std::int64_t strings = counts.positives + counts.negatives;
  const std::int64_t right = counts.accepted_positives + counts.rejected_negatives;
  const bool mostly_positive =
      instance.train->count(Label::positive) > instance.train->count(Label::negative);
  row.pos = percent_of(counts.accepted_positives, counts.positives);
  row.neg = percent_of(counts.rejected_negatives, counts.negatives);
  row.tot = percent_of(right, strings);
  row.baseline = percent_of(mostly_positive ? counts.positives : counts.negatives, strings);
  row.states = model.dfa() != nullptr ? static_cast<std::uint32_t>(model.dfa()->states()) : 0;
  const bool comparable = model.dfa() != nullptr && instance.target;
  row.success = (comparable ? *model.dfa() == *instance.target : right == strings) ? 1 : 0;
}

Row row_of(const Fit& fit, Instance& instance, const Context& context) {
  Row row{.seconds = static_cast<float>(fit.seconds),
          .epochs = static_cast<std::uint32_t>(fit.epochs),
          .status = fit.cut_short ? RunStatus::timed_out : RunStatus::done};
  if (fit.converged) row.converged = *fit.converged ? 1 : 0;
  if (fit.cut_short) {
    row.set_reason(fmt::format("passed the time limit of {} s; {}", fit.time_limit,
                               fit.model ? "scored as it stood" : "no model yet"));
  }
  try {
    if (fit.error) std::rethrow_exception(fit.error);
    if (fit.model) record_score(*fit.model, instance, context, row);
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
  std::vector<Fit> fits;
  std::vector<Fit> carried_on;
  const auto run_batch = [&](std::uint32_t first_sample, std::span<Row> batch_rows) {
    fits.clear();
    for (std::uint32_t place = 0; place < batch_samples; ++place) {
      instances[place] = problem.instance(first_sample + place);
      for (std::uint32_t trial = 0; trial < fits_per_sample; ++trial) {
        fits.push_back({.sample = instances[place].train.get(),
                        .seed = trial_seed(spec_.seed, problem_key, first_sample + place,
                                           unit.first_trial + trial),
                        .time_limit = family.time_limit,
                        .default_hidden = problem.size.hidden});
      }
    }
    family.root->fit(fits, spec_.options, context);
    for (std::size_t member = 0; member < members; ++member) {
      const Method& method = method_named(shape_.methods[family.members[member]]);
      if (&method != family.root) method.fit(carried_on = fits, spec_.options, context);
      context.throw_if_stop_requested();
      for (std::size_t index = 0; index < fits.size(); ++index) {
        const Row row = row_of((&method == family.root ? fits : carried_on)[index],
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
