// Lays out a grid's runs and units. grid_run.cpp runs them, and grid_estimate.cpp times them.

#include "nerode/sweep/grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace nerode {
namespace {

/// A unit this long hides the cost of handing it out and storing it.
constexpr double kShortUnitSeconds = 0.05;
/// A unit grows up to this for a method that is faster in batches.
constexpr double kLongUnitSeconds = 1.5;

void check_count(std::string_view option, std::size_t count, std::size_t least) {
  if (count < least || count > kMaxRuns) {
    throw InputError(fmt::format("‹{}›: {} is not from {} to {}", option, count, least, kMaxRuns));
  }
}

void check_listed_once(std::string_view option, const std::vector<std::string>& names) {
  if (names.empty()) throw InputError(fmt::format("‹{}›: the list is empty", option));
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) {
      throw InputError(fmt::format("‹{}›: '{}' is listed twice", option, name));
    }
  }
}

/// Cuts `count` things into equal parts of at most `most`. Returns a part's size.
std::uint32_t part_size(std::uint32_t count, double most) {
  const double parts = std::ceil(count / std::max(1.0, std::floor(most)));
  return static_cast<std::uint32_t>(std::ceil(count / parts));
}

}  // namespace

Grid::Grid(GridSpec spec, const Context& context) : spec_(std::move(spec)) {
  check_count("samples", spec_.samples, 1);
  check_count("trials", spec_.trials, 1);
  check_count("folds", spec_.folds, 2);
  if (!(spec_.time_limit > 0)) throw InputError("‹time-limit›: must be above 0");
  shape_.trials = static_cast<std::uint32_t>(spec_.trials);
  add_methods();
  add_problems(context);
  double runs = 0;
  for (const double samples : shape_.samples) {
    runs += samples * shape_.trials * static_cast<double>(shape_.methods.size());
  }
  if (runs > kMaxRuns) {
    throw InputError(fmt::format(
        "{:.0f} runs are over the limit of {}: lower ‹samples› or ‹trials›", runs, kMaxRuns));
  }
  for (std::uint32_t problem = 0; problem < problems_.size(); ++problem) {
    for (std::uint32_t family = 0; family < families_.size(); ++family) add_units(problem, family);
  }
}

void Grid::add_methods() {
  shape_.methods = spec_.methods;
  check_listed_once("methods", shape_.methods);
  for (std::uint32_t place = 0; place < shape_.methods.size(); ++place) {
    const Method& method = method_named(shape_.methods[place]);
    const Method* root = method.base.empty() ? &method : &method_named(method.base);
    auto family = std::ranges::find(families_, root, &Family::root);
    if (family == families_.end()) {
      const double limit =
          std::isinf(spec_.time_limit) ? root->default_time_limit : spec_.time_limit;
      family = families_.insert(family, {.root = root, .time_limit = limit});
    }
    family->members.push_back(place);
  }
}

void Grid::add_problems(const Context& context) {
  Context seeded = context;
  seeded.seed = spec_.seed;
  const ProblemOptions options{.samples = spec_.samples, .folds = spec_.folds, .read = spec_.read};
  for (const std::string& name : spec_.problems) {
    for (Problem& problem : problems_named(name, options, seeded)) {
      if (problem.name == "mean") throw InputError("‹problems›: tables keep the name 'mean'");
      for (const std::string& method : spec_.methods)
        naming(problem.name, [&] { method_named(method).check(problem.labelling); });
      shape_.problems.push_back(problem.name);
      shape_.samples.push_back(static_cast<std::uint32_t>(problem.samples));
      problems_.push_back(std::move(problem));
    }
  }
  check_listed_once("problems", shape_.problems);
}

double Grid::trial_cost(std::uint32_t problem, std::uint32_t family) const {
  const auto cost_of = [&](const Method& method) {
    return std::min(method.cost(problems_[problem].size, spec_.options),
                    families_[family].time_limit);
  };
  constexpr double kDrawAndScore = 1e-5;
  double cost = kDrawAndScore + cost_of(*families_[family].root);
  for (const std::uint32_t member : families_[family].members) {
    const Method& method = method_named(shape_.methods[member]);
    if (!method.base.empty()) cost += cost_of(method);
  }
  return cost;
}

void Grid::add_units(std::uint32_t problem, std::uint32_t family) {
  const Method& root = *families_[family].root;
  const double cost = trial_cost(problem, family);
  const auto batch = static_cast<double>(root.batch);
  // Even the slowest of nets come in fours, which fill a vector at no extra cost.
  const double fits = std::max(
      {kShortUnitSeconds / cost, std::min(batch, kLongUnitSeconds / cost), std::min(batch, 4.0)});
  const bool once = root.guarantees.seedless;  // All trials then share one fit.
  const std::uint32_t all_samples = shape_.samples[problem];
  const std::uint32_t trials = once ? shape_.trials : part_size(shape_.trials, fits);
  const std::uint32_t samples = part_size(all_samples, once ? fits : fits / trials);

  for (std::uint32_t sample = 0; sample < all_samples; sample += samples) {
    for (std::uint32_t trial = 0; trial < shape_.trials; trial += trials) {
      Unit unit{.problem = problem,
                .family = family,
                .first_sample = sample,
                .samples = std::min(samples, all_samples - sample),
                .first_trial = trial,
                .trials = std::min(trials, shape_.trials - trial)};
      unit.cost = cost * unit.samples * (once ? 1 : unit.trials);
      units_.push_back(unit);
    }
  }
}

std::string Grid::fingerprint() const {
  std::vector<std::string> hashes;
  hashes.reserve(problems_.size());
  for (const Problem& problem : problems_) {
    hashes.push_back(problem.fingerprint == 0 ? "" : fmt::format("{:016x}", problem.fingerprint));
  }
  while (!hashes.empty() && hashes.back().empty()) hashes.pop_back();
  return fmt::format("{}", fmt::join(hashes, ","));
}

std::vector<Fact> Grid::settings() const {
  std::vector<Fact> facts = {
      {"problems", fmt::format("{}", fmt::join(spec_.problems, ","))},
      {"methods", fmt::format("{}", fmt::join(spec_.methods, ","))},
      {"samples", std::to_string(spec_.samples)},
      {"trials", std::to_string(spec_.trials)},
      {"folds", std::to_string(spec_.folds)},
      {"seed", std::to_string(spec_.seed)},
      {"time-limit", std::isinf(spec_.time_limit) ? "none" : fmt::to_string(spec_.time_limit)}};
  if (!fingerprint().empty()) facts.push_back({"input-hash", fingerprint()});
  for (const MethodOption& option : method_options()) {
    const auto reads_it = [&option](const std::string& name) {
      return std::ranges::contains(method_named(name).options, option.name);
    };
    if (std::ranges::any_of(spec_.methods, reads_it)) {
      facts.push_back({std::string(option.name), option.show(spec_.options)});
    }
  }
  return facts;
}

std::vector<std::uint64_t> Grid::runs_of(std::size_t unit) const {
  return runs_of(units_.at(unit));
}

std::vector<std::uint64_t> Grid::runs_of(const Unit& unit) const {
  std::vector<std::uint64_t> runs;
  for (std::uint32_t sample = 0; sample < unit.samples; ++sample) {
    std::uint64_t first = shape_.run({unit.problem, unit.first_sample + sample, unit.first_trial});
    for (std::uint32_t trial = 0; trial < unit.trials; ++trial, first += shape_.methods.size()) {
      for (const std::uint32_t member : families_[unit.family].members)
        runs.push_back(first + member);
    }
  }
  return runs;
}

}  // namespace nerode
