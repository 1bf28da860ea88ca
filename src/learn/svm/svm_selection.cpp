#include "learn/svm/svm_selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "nerode/core/random.hpp"

namespace nerode {
namespace {

/// Chosen on 48 MLRegTest targets, parts of the DNA training files, and small random automata.
struct SelectionSettings {
  /// A fifth of the strings, up to this many, are held out.
  std::size_t most_held_out = 10'000;
  /// The first round trains on so many strings, and each later one on so many times more.
  std::size_t first_strings = 2000;
  std::size_t growth = 4;
  /// More strings would choose no better DFAs, and only the last solve takes them.
  std::size_t most_strings = 128'000;
  /// A round's DFAs are screened on some support strings: one for so many of all, within bounds.
  /// A share of them is then judged on as many times more.
  std::size_t strings_a_screening = 12;
  std::size_t fewest_screening = 512;
  std::size_t most_screening = 16'384;
  std::size_t screened_share = 8;
  double shrinkage = 10;
  /// A round keeps the root of its strings in DFAs, within these bounds.
  std::size_t fewest_kept = 32;
  std::size_t most_kept = 128;
  std::size_t most_dfas = 1024;
  /// On all strings, the rounds end after so many in which the loss did not fall by this share.
  std::size_t patience = 3;
  double least_gain = 0.02;
  /// For so many rounds, a prior goes on unless another leads it by so many standard errors.
  std::size_t racing_rounds = 2;
  double clear_lead = 1.5;
  /// The DFAs that are drawn have up to so many states at least.
  std::size_t most_states = 9;
  /// The planes of many classes are folded into so many columns.
  std::size_t most_columns = 4;
  double first_cost = 30;
  double cost_step = 4;
  double least_cost = 0.01;
  double most_cost = 10'000;
  SolveLimits limits = {.tolerance = 0.1, .work = 1e7, .passes = 8};
};
constexpr SelectionSettings kSelection;

/// What the strings' weights ask of new features, on some of the strings.
struct Residuals {
  Sample strings;
  std::vector<std::int16_t> values;  ///< [column][string]
};

/// A few very long strings would take most of the time, and have one vote each.
void drop_longest(RowList& rows, const Sample& sample) {
  if (rows.empty()) return;
  const auto length_of = [&](std::size_t row) { return sample[row].size(); };
  std::vector lengths(std::from_range, rows | std::views::transform(length_of));
  std::ranges::sort(lengths);
  const std::size_t longest = 8 * (lengths[(lengths.size() - 1) * 49 / 50] + 8);
  std::erase_if(rows, [&](std::size_t row) { return length_of(row) > longest; });
}

/// Of at most so many of the strings that have a weight.
Residuals residuals_of(const Sample& sample, const SvmSolution& solution, std::size_t most,
                       Random random) {
  RowList rows = support_of(solution);
  random.shuffle(rows);
  rows.resize(std::min(rows.size(), most));
  drop_longest(rows, sample);
  const std::size_t columns = std::min(solution.size(), kSelection.most_columns);
  std::vector<double> values(columns * rows.size());
  for (std::size_t plane = 0; plane < solution.size(); ++plane) {
    const double sign = random.coin() ? 1 : -1;
    for (std::size_t i = 0; i < rows.size(); ++i)
      values[plane % columns * rows.size() + i] += sign * solution[plane].weights[rows[i]];
  }
  double largest = std::numeric_limits<double>::min();
  for (const auto column : values | std::views::chunk(std::max(rows.size(), 1UZ))) {
    const double mean =
        std::ranges::fold_left(column, 0.0, std::plus()) / static_cast<double>(rows.size());
    for (double& value : column) largest = std::max(largest, std::abs(value -= mean));
  }
  Residuals residuals{sample.select(rows), {}};
  for (const double value : values)
    residuals.values.push_back(static_cast<std::int16_t>(value / largest * INT16_MAX));
  return residuals;
}

/// Those that explain most, by size. Of several that explain just as much, which mostly split the
/// strings alike, it takes only the smallest.
std::vector<DfaId> best_dfas(std::span<const DfaId> dfas, std::size_t count,
                             const Residuals& residuals, const KernelSpec& kernel,
                             const Context& context) {
  const std::vector<double> exact = explained_squares(residuals.strings, residuals.values,
                                                      kSelection.shrinkage, kernel, dfas, context);
  std::vector<std::pair<float, DfaId>> ranked;
  ranked.reserve(dfas.size());
  for (std::size_t i = 0; i < dfas.size(); ++i) ranked.emplace_back(-exact[i], dfas[i]);
  std::ranges::sort(ranked);
  ranked.erase(std::ranges::unique(ranked, {}, &std::pair<float, DfaId>::first).begin(),
               ranked.end());
  auto best =
      ranked | std::views::take(count) | std::views::values | std::ranges::to<std::vector>();
  std::ranges::sort(best);
  return best;
}

class Selection {
 public:
  Selection(const Sample& distinct, const SvmOptions& options, const Context& context)
      : sample_(distinct),
        options_(options),
        context_(context),
        trained_(distinct.size() - std::min(distinct.size() / 5, kSelection.most_held_out)) {}

  SvmSettings run() try {
    take_strings(kSelection.first_strings);
    std::vector<SvmSettings> racing;
    for (const Prior prior : priors_to_try({Prior::motif, Prior::sticky, Prior::uniform}, options_))
      racing.push_back({pool_of(prior), options_.cost.value_or(kSelection.first_cost)});
    double least_loss = HUGE_VAL;
    for (std::size_t round = 0, idle = 0; idle < kSelection.patience; ++round) {
      const SvmTrial leader = race(racing, round);
      // More DFAs seldom do harm, and a few held-out strings may hide a gain.
      if (round == 0 || best_->lead_over(leader) < kSelection.clear_lead) best_ = leader;
      const bool gained = leader.loss() < (1 - kSelection.least_gain) * least_loss;
      idle = gained || training_ < most_training() ? 0 : idle + 1;
      least_loss = std::min(least_loss, leader.loss());
      if (leader.flawless() && round > 0) break;
      take_strings(training_ * kSelection.growth);
      if (leader.settings.chosen.size() + kept() > kSelection.most_dfas) break;
    }
    // With no sign of wrong labels, a rare kind of string should not be overruled.
    if (!options_.cost && best_->settings.accuracy == 1)
      best_->settings.cost = kSelection.most_cost;
    if (trained_ <= kSelection.first_strings) take_in_held_out_strings(best_->settings);
    return best_->settings;
  } catch (const Interrupted&) {
    if (!best_) throw;
    best_->settings.cut_short = true;
    return best_->settings;
  }

 private:
  /// Takes each of the priors a round further, leaves those that go on, and gives the best.
  SvmTrial race(std::vector<SvmSettings>& racing, std::size_t round) {
    std::vector<SvmTrial> trials;
    for (SvmSettings& settings : std::exchange(racing, {})) {
      const SvmTrial& trial = trials.emplace_back(next_round(std::move(settings), round));
      if (!best_) best_ = trial;
      if (trial.flawless()) break;
    }
    std::ranges::stable_sort(trials, {}, &SvmTrial::loss);
    const SvmTrial& leader = trials.front();
    const bool open = round + 1 < kSelection.racing_rounds && !leader.flawless();
    for (const SvmTrial& trial : trials) {
      if (&trial == &leader || (open && leader.lead_over(trial) < kSelection.clear_lead))
        racing.push_back(trial.settings);
    }
    return leader;
  }

  [[nodiscard]] std::size_t most_training() const {
    return std::min(trained_, kSelection.most_strings);
  }

  /// The first so many, and then those that are held out.
  void take_strings(std::size_t count) {
    if (std::min(count, most_training()) == training_) return;
    training_ = std::min(count, most_training());
    RowList rows = rows_from(0, training_);
    rows.append_range(rows_from(trained_, sample_.size()));
    strings_ = sample_.select(rows);
  }

  [[nodiscard]] std::size_t kept() const {
    return std::clamp(static_cast<std::size_t>(std::sqrt(training_)), kSelection.fewest_kept,
                      kSelection.most_kept);
  }

  [[nodiscard]] KernelSpec pool_of(Prior prior) const {
    KernelSpec kernel = kernel_for(prior, options_, sample_);
    if (!options_.states)
      kernel.states->last = std::max(kernel.states->last, kSelection.most_states);
    return kernel;
  }

  /// With no features, every string has the weight of its side.
  [[nodiscard]] SvmSolution labels_as_weights() const {
    SvmSolution solution(planes_for(sample_.labelling()));
    for (std::size_t plane = 0; plane < solution.size(); ++plane) {
      for (std::size_t row = 0; row < training_; ++row) {
        solution[plane].weights.push_back(side_of(sample_.labels()[row], plane, solution.size()) *
                                          sample_.weight(row));
      }
    }
    return solution;
  }

  [[nodiscard]] std::vector<DfaId> new_dfas(const SvmSettings& last, std::size_t round) const {
    const KernelSpec kernel = pool_of(last.kernel.prior);
    std::vector<DfaId> drawn = dfas_of(kernel);
    for (DfaId& dfa : drawn) dfa.number += round * options_.dfas;
    const SvmSolution first = round == 0 ? labels_as_weights() : SvmSolution();
    const auto best_on = [&](std::size_t strings, std::size_t count) {
      const Residuals residuals = residuals_of(sample_, round == 0 ? first : last.start, strings,
                                               Random(context_.seed, "svm columns", round));
      return best_dfas(drawn, count, residuals, kernel, context_);
    };
    const std::size_t screening =
        std::clamp(training_ / kSelection.strings_a_screening, kSelection.fewest_screening,
                   kSelection.most_screening);
    drawn = best_on(screening, std::max(drawn.size() / kSelection.screened_share, kept()));
    return best_on(screening * kSelection.screened_share, kept());
  }

  /// In a small sample they may be of a kind that no DFA tells yet.
  void take_in_held_out_strings(SvmSettings& settings) const {
    const FeatureSpace space(sample_, settings.kernel, settings.chosen, context_);
    SvmSettings own = settings;
    own.start =
        SvmSolver(space, sample_)
            .solve(rows_from(0, sample_.size()), own.cost, kSelection.limits, own.start, context_);
    add_dfas(own, *settings.kernel.dfas / options_.dfas);
    settings.chosen = std::move(own.chosen);
    settings.kernel = own.kernel;
  }

  void add_dfas(SvmSettings& settings, std::size_t round) const {
    settings.chosen.append_range(new_dfas(settings, round));
    std::ranges::sort(settings.chosen);
    settings.kernel.dfas = (round + 1) * options_.dfas;
  }

  SvmTrial next_round(SvmSettings settings, std::size_t round) const {
    add_dfas(settings, round);
    const FeatureSpace space(strings_, settings.kernel, settings.chosen, context_);
    const SvmSolver solver(space, strings_);
    const auto with_cost = [&](SvmSettings own, double factor) {
      own.cost *= factor;
      for (SvmPlane& plane : own.start) {
        for (double& weight : plane.weights) weight *= std::min(factor, 1.0);
      }
      own.start = solver.solve(rows_from(0, training_), own.cost, kSelection.limits,
                               std::move(own.start), context_);
      if (context_.should_stop()) throw Interrupted();
      const std::vector margins = solver.margins(own.start, rows_from(training_, strings_.size()));
      for (SvmPlane& plane : own.start) plane.weights.resize(training_);
      return SvmTrial(std::move(own), margins);
    };
    SvmTrial best = with_cost(std::move(settings), 1);
    for (const double step : {kSelection.cost_step, 1 / kSelection.cost_step}) {
      const double before = best.settings.cost;
      while (!options_.cost && !best.flawless() &&
             best.settings.cost * step < kSelection.most_cost &&
             best.settings.cost * step > kSelection.least_cost) {
        SvmTrial trial = with_cost(best.settings, step);
        if (trial.loss() >= best.loss()) break;
        best = std::move(trial);
      }
      if (best.settings.cost != before) break;
    }
    context_.inform(
        fmt::format("svm: {} DFAs of the prior {} on {} strings, with C = {:g}: {:.4f} right",
                    best.settings.chosen.size(), name_of(best.settings.kernel.prior), training_,
                    best.settings.cost, *best.settings.accuracy));
    return best;
  }

  const Sample& sample_;
  const SvmOptions& options_;
  const Context& context_;
  std::size_t trained_;       ///< The strings that are not held out.
  std::size_t training_ = 0;  ///< Those of them that this round takes.
  Sample strings_;
  std::optional<SvmTrial> best_;
};

}  // namespace

SvmSettings select_dfas(const Sample& distinct, const SvmOptions& options, const Context& context) {
  return Selection(distinct, options, context).run();
}

}  // namespace nerode
