#include "nerode/sweep/summary.hpp"

#include <fmt/format.h>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

#include "nerode/learn/method.hpp"

namespace nerode {
namespace {

/// Mean and variance by Welford's method. Skips NaN.
class Moments {
 public:
  void add(double value) {
    if (std::isnan(value)) return;
    const double step = value - mean_;
    mean_ += step / ++count_;
    squares_ += step * (value - mean_);
  }
  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double mean() const { return count_ > 0 ? mean_ : kNoValue; }
  [[nodiscard]] Estimate estimate() const {
    return {mean(), count_ > 1 ? std::sqrt(squares_ / (count_ - 1) / count_) : kNoValue,
            count_ - 1};
  }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// One sweep's runs of a method on a problem.
struct Source {
  const SweepResults* sweep = nullptr;
  std::uint64_t first_run = 0;
  std::uint32_t samples = 0;

  [[nodiscard]] const Row* row(std::uint32_t sample, std::uint32_t trial) const {
    const GridShape& shape = sweep->shape;
    if (sample >= samples || trial >= shape.trials) return nullptr;
    return &sweep->rows.at(first_run +
                           (std::uint64_t{sample} * shape.trials + trial) * shape.methods.size());
  }
};

/// A method's runs on a problem, by seed.
using SourcesBySeed = std::map<std::string, std::vector<Source>>;
/// How many of the samples count, by seed.
using SampleCounts = std::map<std::string, std::uint32_t>;

using Rates = std::array<double, kRateNames.size()>;

std::uint32_t samples_in(const std::vector<Source>& sources) {
  return std::ranges::max(sources, {}, &Source::samples).samples;
}

/// From each sample's mean rates.
std::array<Estimate, kRateNames.size()> estimates_of(const std::vector<Rates>& samples) {
  std::array<Moments, kRateNames.size()> moments;
  for (const Rates& rates : samples) {
    for (const std::size_t rate : {kPos, kNeg, kTot, kSuccess}) moments[rate].add(rates[rate]);
  }
  // A sample may lack one class. Its part in Av is how far it moves the means that it is in.
  for (const Rates& rates : samples) {
    const auto part = [&](std::size_t rate) {
      const Moments& all = moments[rate];
      const double pull = (rates[rate] - all.mean()) * moments[kTot].count() / all.count();
      return all.mean() + (std::isnan(rates[rate]) ? 0 : pull);
    };
    moments[kAv].add(std::isnan(rates[kAv]) ? (part(kPos) + part(kNeg)) / 2 : rates[kAv]);
  }
  std::array<Estimate, kRateNames.size()> estimates;
  std::ranges::transform(moments, estimates.begin(), &Moments::estimate);
  return estimates;
}

class CellBuilder {
 public:
  /// The sources share a seed, so equal places hold the same run. If the seed draws no samples,
  /// its runs only repeat the others' data, and must not narrow the interval.
  void add(const std::vector<Source>& sources, std::uint32_t samples, bool drawn) {
    if (groups_.empty() || !drawn) groups_.emplace_back();
    for (std::uint32_t sample = 0; sample < samples; ++sample) {
      std::array<Moments, kRateNames.size()> trials;
      for (std::uint32_t trial = 0; const Row* row = best_row(sources, sample, trial); ++trial) {
        count(*row);
        if (std::isnan(row->tot)) continue;
        trials[kPos].add(row->pos);
        trials[kNeg].add(row->neg);
        trials[kTot].add(row->tot);
        trials[kAv].add(row->balanced);
        trials[kSuccess].add(100.0 * row->success);
      }
      if (trials[kTot].count() == 0) continue;
      std::ranges::transform(trials, groups_.back().emplace_back().begin(), &Moments::mean);
    }
  }

  Cell finish() {
    for (std::size_t rate = 0; rate < cell_.rates.size(); ++rate) {
      Moments means;
      Moments errors;
      Moments freedoms;
      for (const std::vector<Rates>& group : groups_) {
        const Estimate estimate = estimates_of(group)[rate];
        means.add(estimate.mean);
        errors.add(estimate.error);
        if (!std::isnan(estimate.error)) freedoms.add(estimate.freedom);
      }
      cell_.rates[rate] = {means.mean(), errors.mean(), freedoms.mean()};
    }
    cell_.baseline = baseline_.mean();
    cell_.unconverged = unconverged_.mean();
    cell_.states = states_.mean();
    cell_.seconds = seconds_.mean();
    return cell_;
  }

 private:
  static const Row* best_row(const std::vector<Source>& sources, std::uint32_t sample,
                             std::uint32_t trial) {
    const Row* best = nullptr;
    for (const Source& source : sources) {
      const Row* row = source.row(sample, trial);
      if (row == nullptr) continue;
      if (best == nullptr || best->status == RunStatus::pending || row->status == RunStatus::done) {
        best = row;
      }
    }
    return best;
  }

  void count(const Row& row) {
    ++cell_.planned;
    if (row.status == RunStatus::pending) {
      ++cell_.missing;
      return;
    }
    if (row.status != RunStatus::done) {
      ++(row.status == RunStatus::failed ? cell_.failed : cell_.timed_out);
      ++cell_.reasons[{row.reason.begin(), std::ranges::find(row.reason, '\0')}];
    }
    if (row.status != RunStatus::failed) seconds_.add(row.seconds);
    if (std::isnan(row.tot)) return;
    ++cell_.scored;
    baseline_.add(row.baseline);
    if (row.classes > 0) cell_.balanced_baseline = 100.0 / row.classes;
    if (row.converged >= 0) unconverged_.add(row.converged == 0 ? 100 : 0);
    if (row.states > 0) states_.add(row.states);
  }

  Cell cell_;
  std::vector<std::vector<Rates>> groups_;  ///< Each of independent samples.
  Moments baseline_;
  Moments unconverged_;
  Moments states_;
  Moments seconds_;
};

/// The method's name, with the settings in which another of the sweeps ran it differently.
std::string variant_name(const std::string& method, const SweepResults& sweep,
                         std::span<const SweepResults> sweeps) {
  std::vector<std::string_view> keys = {"time-limit"};
  if (const auto row = std::ranges::find(methods(), method, &Method::name);
      row != methods().end()) {
    keys.insert(keys.begin(), row->options.begin(), row->options.end());
  }
  std::string differences;
  for (const std::string_view key : keys) {
    const std::string value = sweep.setting(key);
    const auto differs = [&](const SweepResults& other) {
      return std::ranges::contains(other.shape.methods, method) && other.setting(key) != value &&
             std::ranges::find_first_of(other.shape.problems, sweep.shape.problems) !=
                 other.shape.problems.end();
    };
    if (std::ranges::none_of(sweeps, differs)) continue;
    differences += fmt::format("{}{} {}", differences.empty() ? "" : ", ", key, value);
  }
  return differences.empty() ? method : fmt::format("{} ({})", method, differences);
}

void check_same_data(std::span<const SweepResults> sweeps) {
  std::map<std::string, std::pair<Provenance, const SweepResults*>> first_seen;
  for (const SweepResults& sweep : sweeps) {
    if (const std::string warning = sweep.unsound_warning();
        !warning.empty() &&
        std::ranges::any_of(sweeps, [](const auto& other) { return other.format_version > 1; })) {
      throw InputError(warning);
    }
    const std::vector<Provenance> provenances = sweep.provenances();
    for (std::size_t problem = 0; problem < provenances.size(); ++problem) {
      const std::string& name = sweep.shape.problems[problem];
      const auto& seen = first_seen.try_emplace(name, provenances[problem], &sweep).first->second;
      if (seen.first.data == provenances[problem].data) continue;
      throw InputError(fmt::format("{} and {} hold different data or folds under the name '{}'",
                                   seen.second->name, sweep.name, name));
    }
  }
}

/// The samples that every one of the methods was given.
SampleCounts shared_samples(const std::map<std::size_t, SourcesBySeed>& methods) {
  SampleCounts shared;
  for (const auto& [seed, sources] : methods.begin()->second) {
    std::uint32_t samples = samples_in(sources);
    for (const auto& [method, by_seed] : methods) {
      samples = by_seed.contains(seed) ? std::min(samples, samples_in(by_seed.at(seed))) : 0;
    }
    if (samples > 0) shared[seed] = samples;
  }
  return shared;
}

enum class Sharing { all, some, none };

Sharing fill_cells(const std::map<std::size_t, SourcesBySeed>& methods, bool drawn,
                   std::span<Cell> cells) {
  // A user's training and test files are one sample, whatever the seed.
  const bool one_sample = !drawn && samples_in(methods.begin()->second.begin()->second) == 1;
  SampleCounts shared = one_sample ? SampleCounts() : shared_samples(methods);
  Sharing sharing = shared.empty() && !one_sample ? Sharing::none : Sharing::all;
  const bool restricted = !shared.empty();
  for (const auto& [method, by_seed] : methods) {
    CellBuilder builder;
    for (const auto& [seed, sources] : by_seed) {
      const std::uint32_t samples = restricted ? shared[seed] : samples_in(sources);
      if (samples < samples_in(sources)) sharing = Sharing::some;
      builder.add(sources, samples, drawn);
    }
    cells[method] = builder.finish();
  }
  return sharing;
}

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (place == names.size()) names.push_back(name);
  return place;
}

/// Of independent estimates, with Welch and Satterthwaite's degrees of freedom.
Estimate mean_estimate(const std::vector<Estimate>& estimates) {
  Moments means;
  double count = 0;
  double variance = 0;
  double spread = 0;
  for (const Estimate& estimate : estimates) {
    if (std::isnan(estimate.mean)) continue;
    means.add(estimate.mean);
    ++count;
    variance += std::pow(estimate.error, 2);
    spread += std::pow(estimate.error, 4) / estimate.freedom;
  }
  return {means.mean(), std::sqrt(variance) / count, spread > 0 ? variance * variance / spread : 1};
}

}  // namespace

double Estimate::margin() const {
  if (!(freedom > 0 && std::isfinite(freedom))) return kNoValue;
  return quantile(boost::math::students_t(freedom), 0.975) * error;
}

Cell Summary::mean(std::size_t method, std::span<const std::size_t> of_problems) const {
  Cell all;
  for (const std::size_t problem : of_problems) {
    for (const auto count :
         {&Cell::planned, &Cell::scored, &Cell::missing, &Cell::failed, &Cell::timed_out}) {
      all.*count += cell(problem, method).*count;
    }
  }
  for (const auto value : {&Cell::baseline, &Cell::unconverged, &Cell::states, &Cell::seconds}) {
    Moments moments;
    for (const std::size_t problem : of_problems) moments.add(cell(problem, method).*value);
    all.*value = moments.mean();
  }
  for (std::size_t rate = 0; rate < all.rates.size(); ++rate) {
    std::vector<Estimate> estimates;
    for (const std::size_t problem : of_problems)
      estimates.push_back(cell(problem, method).rates[rate]);
    all.rates[rate] = mean_estimate(estimates);
  }
  return all;
}

Summary summarise(std::span<const SweepResults> sweeps) {
  check_same_data(sweeps);
  Summary summary;
  std::map<std::size_t, std::map<std::size_t, SourcesBySeed>> sources;  // [problem][method]
  for (const SweepResults& sweep : sweeps) {
    const GridShape& shape = sweep.shape;
    std::vector<std::size_t> columns;
    columns.reserve(shape.methods.size());
    for (const std::string& method : shape.methods) {
      columns.push_back(place_in(summary.methods, variant_name(method, sweep, sweeps)));
    }
    const std::vector<Provenance> provenances = sweep.provenances();
    for (std::uint32_t problem = 0; problem < shape.problems.size(); ++problem) {
      const std::size_t line = place_in(summary.problems, shape.problems[problem]);
      summary.provenances.resize(summary.problems.size(), provenances[problem]);
      for (std::uint32_t method = 0; method < columns.size(); ++method) {
        sources[line][columns[method]][sweep.setting("seed")].push_back(
            {&sweep, shape.run({.problem = problem, .method = method}), shape.samples[problem]});
      }
    }
    if (const std::string warning = sweep.unsound_warning(); !warning.empty()) {
      summary.warnings.push_back(warning + '.');
    }
  }

  const std::size_t width = summary.methods.size();
  summary.cells.resize(summary.problems.size() * width);
  std::map<Sharing, std::size_t> problems;
  for (const auto& [line, methods] : sources) {
    ++problems[fill_cells(methods, summary.provenances[line].drawn,
                          std::span(summary.cells).subspan(line * width, width))];
  }
  if (const std::size_t count = problems[Sharing::some]) {
    summary.warnings.push_back(fmt::format(
        "On {} of {} problems some methods ran on more samples than others. Only the samples that "
        "they all share count.",
        count, sources.size()));
  }
  if (const std::size_t count = problems[Sharing::none]) {
    summary.warnings.push_back(
        fmt::format("On {} of {} problems no sample was given to all methods, so their rates are "
                    "from different "
                    "samples. Run them with one seed to compare them.",
                    count, sources.size()));
  }
  return summary;
}

}  // namespace nerode
