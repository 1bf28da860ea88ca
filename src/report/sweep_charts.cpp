#include "report/sweep_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/rounding.hpp"
#include "nerode/sweep/published.hpp"
#include "report/chart.hpp"
#include "report/html.hpp"
#include "report/sweep_tables.hpp"

namespace nerode {
namespace {

using Anchor = Chart::Anchor;

constexpr double kChartWidth = 960;

std::string_view method_colour(std::size_t method) {
  constexpr std::array<std::string_view, 12> kColours = {
      "#2468a8", "#56b4e9", "#d9730d", "#e6b400", "#00875f", "#8ac26b",
      "#c2255c", "#7048c8", "#c9a0e0", "#1d2530", "#8c6239", "#8a949f"};
  return kColours[method % kColours.size()];
}

struct Compared {
  std::string method;
  Cell ours;
  PublishedRates paper;
};

void draw_rate_panel(Chart& chart, const std::vector<Compared>& compared, std::size_t rate,
                     const Scale& lines) {
  constexpr double kPanel = 178;
  const double left = 72 + kPanel * static_cast<double>(rate);
  double least = 100;
  for (const Compared& each : compared)
    least = std::min({least, each.ours.rates[rate].mean, each.paper[rate]});
  const Scale x{least < 50 ? 0.0 : 40.0, 100, left, left + kPanel - 38};
  chart.x_axis(x, lines.first, lines.last, fmt::format("{} (%)", kRateNames[rate]));
  for (std::size_t line = 0; line < compared.size(); ++line) {
    const double y = lines(static_cast<double>(line) + 0.5);
    const Estimate& ours = compared[line].ours.rates[rate];
    const double paper = compared[line].paper[rate];
    chart.diamond({x(paper), y + 5}, Chart::kOrange, fmt::format("paper: {:.1f}", paper));
    if (std::isnan(ours.mean)) continue;
    if (!std::isnan(ours.margin())) {
      chart.line({x(ours.low()), y - 5}, {x(ours.high()), y - 5}, Chart::kBlue, 2);
    }
    chart.dot({x(ours.mean), y - 5}, 3, Chart::kBlue, fmt::format("ours: {:.1f}", ours.mean));
  }
}

/// Adds to each bin the share of it that lies between two places, counted in bins.
void add_stretch(std::span<double> bins, double start, double end, double weight) {
  for (auto bin = static_cast<std::size_t>(start);
       bin < bins.size() && static_cast<double>(bin) < end; ++bin) {
    const auto edge = static_cast<double>(bin);
    bins[bin] += weight * (std::min(end, edge + 1) - std::max(start, edge));
  }
}

}  // namespace

Section paper_chart(const Summary& summary) {
  Section section{"Ours against the paper's"};
  std::vector<Compared> compared;
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    const auto paper = published_mean(summary.methods[method]);
    if (!paper || !covers_all_languages(summary, method)) continue;
    compared.push_back(
        {summary.methods[method], summary.mean(method, language_problems(summary)), *paper});
  }
  if (compared.empty()) return section;

  const auto count = static_cast<double>(compared.size());
  const Scale lines{0, count, 30, 30 + 34 * count};
  Chart chart(kChartWidth, lines.last + 42, section.title);
  chart.line({72, 12}, {96, 12}, Chart::kBlue, 2);
  chart.dot({84, 12}, 3, Chart::kBlue, {});
  chart.text({104, 12}, "Nerode, with its 95% interval");
  chart.diamond({320, 12}, Chart::kOrange);
  chart.text({332, 12}, "The 1997 paper");
  for (std::size_t line = 0; line < compared.size(); ++line) {
    const auto place = static_cast<double>(line);
    chart.text({0, lines(place + 0.5)}, compared[line].method);
    chart.line({0, lines(place + 1)}, {kChartWidth - 30, lines(place + 1)}, Chart::kFaint);
  }
  for (std::size_t rate = 0; rate < kRateNames.size(); ++rate)
    draw_rate_panel(chart, compared, rate, lines);
  section.picture = chart.svg();
  return section;
}

Section time_chart(const Summary& summary) {
  Section section{"Accuracy against time"};
  constexpr double kShortest = 1e-7;
  Scale x{1e9, kShortest, 44, 760, true};
  Scale y{50, 100, 340, 30};
  for (const Cell& cell : summary.cells) {
    if (cell.scored == 0) continue;
    x.low =
        std::min(x.low, std::pow(10, std::floor(std::log10(std::max(cell.seconds, kShortest)))));
    x.high =
        std::max(x.high, std::pow(10, std::ceil(std::log10(std::max(cell.seconds, kShortest)))));
    y.low = std::min(y.low, 10 * std::floor(cell.rates[kTot].mean / 10));
  }
  if (x.low > x.high) return section;

  Chart chart(kChartWidth, std::max(382.0, 50 + 20 * static_cast<double>(summary.methods.size())),
              section.title);
  chart.x_axis(x, y.last, y.first, "Seconds a run");
  chart.y_axis(y, x.first, x.last, "Accuracy (%)");
  const auto plot = [&](const Cell& cell, std::size_t method, std::string_view problem, bool mean) {
    if (cell.scored == 0) return;
    const double accuracy = cell.rates[kTot].mean;
    chart.dot({x(cell.seconds), y(accuracy)}, mean ? 7 : 3, method_colour(method),
              fmt::format("{}, {}: {:.1f}% in {} s", summary.methods[method], problem, accuracy,
                          rounded(cell.seconds)),
              mean ? 1 : 0.5);
  };
  for (std::size_t place = 0; place < summary.cells.size(); ++place) {
    const std::size_t methods = summary.methods.size();
    plot(summary.cells[place], place % methods, summary.problems[place / methods], false);
  }
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    plot(summary.mean(method, all_problems(summary)), method, "mean", true);
    const double line = y.last + 8 + 20 * static_cast<double>(method);
    chart.dot({x.last + 34, line}, 6, method_colour(method), {});
    chart.text({x.last + 46, line}, summary.methods[method]);
  }
  section.picture = chart.svg();
  section.notes = {"A small dot is one problem; a large one is the method's mean."};
  return section;
}

Section workers_chart(const SweepResults& sweep) {
  Section section{"Workers of " + sweep.name};
  if (sweep.units.empty()) return section;
  constexpr std::size_t kMostLines = 32;
  constexpr std::size_t kBins = 400;
  const std::size_t workers =
      std::size_t{1} + std::ranges::max(sweep.units, {}, &UnitTime::worker).worker;
  const std::size_t group = divide_up(workers, kMostLines);
  const std::size_t lines = divide_up(workers, group);
  const auto workers_in = [&](std::size_t line) { return std::min(group, workers - line * group); };
  const double seconds = std::ranges::max(sweep.units, {}, &UnitTime::end).end;

  const Scale bin_of{0, seconds, 0, kBins};
  std::vector<double> busy(lines * kBins);
  for (const UnitTime& unit : sweep.units) {
    const std::size_t line = unit.worker / group;
    add_stretch(std::span(busy).subspan(line * kBins, kBins), bin_of(unit.start), bin_of(unit.end),
                1 / static_cast<double>(workers_in(line)));
  }

  const Scale x{0, seconds, 130, 870};
  const Scale y{0, static_cast<double>(lines), 4, 4 + 18 * static_cast<double>(lines)};
  Chart chart(kChartWidth, y.last + 44, section.title);
  chart.x_axis(x, y.first, y.last + 3, "Seconds");
  chart.image({x.first, y.first}, {x.last, y.last}, heat_image_url(busy, kBins));
  for (std::size_t line = 0; line < lines; ++line) {
    const auto place = static_cast<double>(line);
    const std::size_t first = line * group;
    const auto bins = std::span(busy).subspan(line * kBins, kBins);
    chart.line({x.first, y(place)}, {x.last, y(place)}, "#fff", 2);
    chart.text({0, y(place + 0.5)},
               group == 1 ? fmt::format("worker {}", first)
                          : fmt::format("workers {}-{}", first, first + workers_in(line) - 1));
    chart.text({kChartWidth - 10, y(place + 0.5)},
               fmt::format("{:.0f}% busy", 100 * std::reduce(bins.begin(), bins.end()) / kBins),
               Anchor::end);
  }
  section.picture = chart.svg();
  section.notes = {fmt::format(
      "Dark is busy. A worker is one thread of one rank; they ran {} units.", sweep.units.size())};
  return section;
}

}  // namespace nerode
