#include "nerode/benchmark/summary.hpp"

#include <fmt/format.h>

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

class CellBuilder {
 public:
  /// The sources share a seed, so equal places hold the same run.
  void add(const std::vector<Source>& sources) {
    const std::uint32_t samples = std::ranges::max(sources, {}, &Source::samples).samples;
    for (std::uint32_t sample = 0; sample < samples; ++sample) {
      std::array<Moments, kRateNames.size()> trials;
      for (std::uint32_t trial = 0; const Row* row = best_row(sources, sample, trial); ++trial) {
        count(*row);
        if (std::isnan(row->tot)) continue;
        trials[kPos].add(row->pos);
        trials[kNeg].add(row->neg);
        trials[kTot].add(row->tot);
        trials[kAv].add((row->pos + row->neg) / 2);
        trials[kSuccess].add(100.0 * row->success);
      }
      for (std::size_t rate = 0; rate < trials.size(); ++rate)
        rates_[rate].add(trials[rate].mean());
    }
  }

  Cell finish() {
    std::ranges::transform(rates_, cell_.rates.begin(), &Moments::estimate);
    cell_.rates[kAv].mean = (cell_.rates[kPos].mean + cell_.rates[kNeg].mean) / 2;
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
    if (row.converged >= 0) unconverged_.add(row.converged == 0 ? 100 : 0);
    if (row.states > 0) states_.add(row.states);
  }

  Cell cell_;
  std::array<Moments, kRateNames.size()> rates_;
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
      return std::ranges::count(other.shape.methods, method) > 0 && other.setting(key) != value &&
             std::ranges::find_first_of(other.shape.problems, sweep.shape.problems) !=
                 other.shape.problems.end();
    };
    if (std::ranges::none_of(sweeps, differs)) continue;
    differences += fmt::format("{}{} {}", differences.empty() ? "" : ", ", key, value);
  }
  return differences.empty() ? method : fmt::format("{} ({})", method, differences);
}

/// The sweep's hash of each problem's data; empty where there is none.
std::vector<std::string> input_hashes(const SweepResults& sweep) {
  std::vector<std::string> hashes(1);
  for (const char character : sweep.setting("input-hash")) {
    if (character == ',') {
      hashes.emplace_back();
    } else {
      hashes.back() += character;
    }
  }
  hashes.resize(sweep.shape.problems.size());
  return hashes;
}

void check_same_data(std::span<const SweepResults> sweeps) {
  std::map<std::string, std::pair<std::string, std::string>> first_seen;
  for (const SweepResults& sweep : sweeps) {
    const std::vector<std::string> hashes = input_hashes(sweep);
    for (std::size_t problem = 0; problem < hashes.size(); ++problem) {
      const std::string& name = sweep.shape.problems[problem];
      const auto& seen = first_seen.try_emplace(name, hashes[problem], sweep.name).first->second;
      if (seen.first == hashes[problem]) continue;
      throw InputError(fmt::format("{} and {} hold different data or folds under the name '{}'",
                                   seen.second, sweep.name, name));
    }
  }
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
  constexpr std::array kFewDegrees = {12.706, 12.706, 4.303, 3.182, 2.776};
  if (!(freedom > 0)) return kNoValue;
  if (freedom < kFewDegrees.size()) return kFewDegrees[static_cast<std::size_t>(freedom)] * error;
  const double x = 1 / freedom;  // The Cornish-Fisher series of the quantile.
  return (1.95996 + x * (2.37227 + x * (2.82250 + x * (2.55585 + x * 1.58953)))) * error;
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
  using SourcesBySeed = std::map<std::string, std::vector<Source>>;
  std::map<std::pair<std::size_t, std::size_t>, SourcesBySeed> sources;
  for (const SweepResults& sweep : sweeps) {
    const GridShape& shape = sweep.shape;
    for (std::uint32_t method = 0; method < shape.methods.size(); ++method) {
      const std::size_t column =
          place_in(summary.methods, variant_name(shape.methods[method], sweep, sweeps));
      for (std::uint32_t problem = 0; problem < shape.problems.size(); ++problem) {
        const std::size_t line = place_in(summary.problems, shape.problems[problem]);
        sources[{line, column}][sweep.setting("seed")].push_back(
            {&sweep, shape.run({.problem = problem, .method = method}), shape.samples[problem]});
      }
    }
  }
  summary.cells.resize(summary.problems.size() * summary.methods.size());
  for (const auto& [place, by_seed] : sources) {
    CellBuilder builder;
    for (const auto& seed : by_seed) builder.add(seed.second);
    summary.cells[place.first * summary.methods.size() + place.second] = builder.finish();
  }
  return summary;
}

}  // namespace nerode
