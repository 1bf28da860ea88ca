#include "report/sweep_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nerode/benchmark/languages.hpp"
#include "nerode/learn/method.hpp"
#include "nerode/sweep/published.hpp"

namespace nerode {
namespace {

using Style = Table::Style;
using Published = std::optional<PublishedRates>;

constexpr std::string_view kIntervalNote =
    "Rates are in percent; CI is the 95% confidence interval over the samples.";

std::string count_text(std::uint64_t count) { return count == 0 ? "" : std::to_string(count); }

std::string runs_text(const Cell& cell) {
  if (cell.scored == cell.planned) return std::to_string(cell.scored);
  return fmt::format("{} of {}", cell.scored, cell.planned);
}

std::string interval_text(const Estimate& rate) {
  return std::isnan(rate.margin()) ? "" : fmt::format("{:.1f}–{:.1f}", rate.low(), rate.high());
}

std::string published_text(const Published& published, std::size_t rate) {
  return published ? fixed((*published)[rate], 1) : "";
}

Published published_if_comparable(const Summary& summary, std::size_t method) {
  return covers_all_languages(summary, method) ? published_mean(summary.methods[method])
                                               : std::nullopt;
}

/// Empty columns are dropped from it in the end, so each table shows only what applies.
Table rates_table(std::vector<Table::Column> columns) {
  for (const std::string_view rate : kRateNames) {
    columns.insert(columns.end(),
                   {{std::string(rate)}, {"CI", Style::aside}, {"paper", Style::aside}});
  }
  columns.insert(columns.end(),
                 {{"Unconverged"}, {"States"}, {"Seconds"}, {"Runs"}, {"Timed out"}});
  return {.columns = columns};
}

enum class Sizes { hidden, shown };

Table::Line rates_line(std::vector<std::string> cells, const Cell& cell, const Published& published,
                       Sizes sizes) {
  for (std::size_t rate = 0; rate < kRateNames.size(); ++rate) {
    cells.insert(cells.end(), {fixed(cell.rates[rate].mean, 1), interval_text(cell.rates[rate]),
                               published_text(published, rate)});
  }
  const bool shown = sizes == Sizes::shown;
  cells.insert(cells.end(),
               {fixed(cell.unconverged, 1), shown ? fixed(cell.states, 1) : "",
                shown ? rounded(cell.seconds) : "", runs_text(cell), count_text(cell.timed_out)});
  return {cells};
}

Section by_language(const Summary& summary, std::string title, int paper_table) {
  const std::vector<std::size_t> languages = language_problems(summary);
  Table table = rates_table({{"Method", Style::words}, {"Language", Style::words}});
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    const std::string& name = summary.methods[method];
    const Cell mean = summary.mean(method, languages);
    const auto row = std::ranges::find(methods(), name.substr(0, name.find(" (")), &Method::name);
    if (row == methods().end() || row->paper_table != paper_table || mean.planned == 0) continue;
    for (const std::size_t problem : languages) {
      const std::string& language = summary.problems[problem];
      if (summary.cell(problem, method).planned == 0) continue;
      table.lines.push_back(rates_line({name, language}, summary.cell(problem, method),
                                       published_rates(name, language), Sizes::hidden));
    }
    table.lines.push_back(
        rates_line({name, "Mean"}, mean, published_if_comparable(summary, method), Sizes::hidden));
    table.lines.back().total = true;
  }
  table.drop_empty_columns();
  return {std::move(title), table};
}

std::size_t scored_problems(const Summary& summary, std::size_t method,
                            const std::vector<std::size_t>& problems) {
  return std::ranges::count_if(
      problems, [&](std::size_t problem) { return summary.cell(problem, method).scored > 0; });
}

void note_partial_means(const Summary& summary, const std::vector<std::size_t>& problems,
                        Section& section) {
  std::vector<std::string> partial;
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    const std::size_t scored = scored_problems(summary, method, problems);
    if (scored == 0 || scored == problems.size()) continue;
    partial.push_back(fmt::format("{} ({})", summary.methods[method], scored));
  }
  if (partial.empty()) return;
  section.notes.push_back(fmt::format("These means cover only some of the {} problems: {}.",
                                      problems.size(), fmt::join(partial, ", ")));
}

Section over_languages(const Summary& summary) {
  const std::vector<std::size_t> languages = language_problems(summary);
  Section section{
      fmt::format("Table 3. Each method's mean over {} of the 15 languages", languages.size()),
      rates_table({{"Method", Style::words}})};
  if (languages.size() == dupont_languages().size())
    section.title = "Table 3. Each method's mean over the 15 languages";
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    const Cell mean = summary.mean(method, languages);
    if (mean.planned == 0) continue;
    section.table.lines.push_back(rates_line(
        {summary.methods[method]}, mean, published_if_comparable(summary, method), Sizes::hidden));
  }
  section.table.drop_empty_columns();
  section.notes = {fmt::format(
      "{} Success is the share of automata that are the target, or of other models that get every "
      "test string right. Unconverged nets are scored as they stood at the last epoch. The paper "
      "(Alquézar, Sanfeliu and Sainz, 1997) used other samples, drawn by Dupont.",
      kIntervalNote)};
  note_partial_means(summary, languages, section);
  return section;
}

/// The rate of always answering the commonest training label. It is the same for every method.
double majority_rate(const Summary& summary, std::size_t problem, std::size_t rate) {
  const auto cells =
      std::span(summary.cells).subspan(problem * summary.methods.size(), summary.methods.size());
  const Cell& fullest = *std::ranges::max_element(cells, {}, &Cell::scored);
  return rate == kTot ? fullest.baseline : fullest.balanced_baseline;
}

std::string matrix_entry(const Cell& cell, std::size_t rate) {
  const std::string text = fixed(cell.rates[rate].mean, 1);
  const bool whole = cell.scored == cell.planned && cell.timed_out == 0;
  return whole || text.empty() ? text : text + '*';
}

Table::Line csv_line(const std::string& method, const std::string& problem, const Cell& cell,
                     const Published& published) {
  std::vector<std::string> cells = {method, problem, std::to_string(cell.scored)};
  for (const Estimate& rate : cell.rates) cells.push_back(fixed(rate.mean, 3));
  for (const Estimate& rate : cell.rates) cells.push_back(fixed((rate.high() - rate.low()) / 2, 3));
  for (std::size_t rate = 0; rate < kRateNames.size(); ++rate)
    cells.push_back(published_text(published, rate));
  cells.insert(cells.end(),
               {fixed(cell.baseline, 3), fixed(cell.unconverged, 3), fixed(cell.states, 2),
                rounded(cell.seconds), std::to_string(cell.missing), std::to_string(cell.failed),
                std::to_string(cell.timed_out)});
  for (const Estimate& rate : cell.rates) cells.push_back(fixed(rate.low(), 3));
  for (const Estimate& rate : cell.rates) cells.push_back(fixed(rate.high(), 3));
  return {cells};
}

}  // namespace

std::vector<std::size_t> all_problems(const Summary& summary) {
  std::vector<std::size_t> problems(summary.problems.size());
  std::ranges::iota(problems, 0);
  return problems;
}

std::vector<std::size_t> language_problems(const Summary& summary) {
  std::vector<std::size_t> problems;
  for (const Language& language : dupont_languages()) {
    const auto place = std::ranges::find(summary.problems, language.name);
    if (place == summary.problems.end()) continue;
    // A user may have given the name to other data.
    const std::size_t problem = place - summary.problems.begin();
    if (summary.provenances[problem].data == language.name) problems.push_back(problem);
  }
  return problems;
}

bool covers_all_languages(const Summary& summary, std::size_t method) {
  return scored_problems(summary, method, language_problems(summary)) == dupont_languages().size();
}

Section sweeps_section(std::span<const SweepResults> sweeps) {
  Section section{sweeps.size() == 1 ? "Sweep" : "Sweeps, pooled"};
  section.table.columns = {{"File", Style::words}, {"Progress", Style::words}};
  const std::array keys = {"seed", "samples", "trials", "time-limit"};
  for (const char* key : keys) section.table.columns.push_back({key});
  for (const SweepResults& sweep : sweeps) {
    const std::size_t runs = sweep.rows.size();
    const std::size_t done =
        runs - std::ranges::count(sweep.rows, RunStatus::pending, &Row::status);
    std::vector<std::string> cells = {
        sweep.name, done == runs ? fmt::format("finished: {} runs", runs)
                                 : fmt::format("unfinished: {} of {} runs ({}%)", done, runs,
                                               100 * done / runs)};
    for (const char* key : keys) cells.push_back(sweep.setting(key));
    section.table.lines.push_back({cells});
  }
  return section;
}

Document paper_tables(const Summary& summary) {
  Document tables = {
      by_language(summary, "Table 1. The nets, by language", 1),
      by_language(summary, "Table 2. The automata extracted from them, by language", 2),
      over_languages(summary)};
  std::erase_if(tables, [](const Section& section) { return section.table.lines.empty(); });
  return tables;
}

Section rate_matrix(const Summary& summary, std::size_t rate) {
  Section section{rate == kTot ? "Accuracy (Tot) by problem and method"
                               : "Balanced accuracy (Av) by problem and method"};
  Table& table = section.table;
  table.columns = {{"Problem", Style::words}, {"majority", Style::heat}};
  for (const std::string& method : summary.methods) table.columns.push_back({method, Style::heat});
  const std::vector<std::size_t> problems = all_problems(summary);
  double majority_sum = 0;
  double majorities = 0;
  for (const std::size_t problem : problems) {
    const double majority = majority_rate(summary, problem, rate);
    if (rate == kAv && std::isnan(majority)) continue;  // Traces have no classes.
    majority_sum += majority;
    ++majorities;
    table.lines.push_back({{summary.problems[problem], fixed(majority, 1)}});
    for (std::size_t method = 0; method < summary.methods.size(); ++method) {
      table.lines.back().cells.push_back(matrix_entry(summary.cell(problem, method), rate));
    }
  }
  if (table.lines.empty()) return section;
  table.lines.push_back({{"Mean", fixed(majority_sum / majorities, 1)}, true});
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    table.lines.back().cells.push_back(matrix_entry(summary.mean(method, problems), rate));
  }
  section.notes = {
      "In percent. 'majority' always answers the commonest label of the training strings."};
  if (!trouble_table(summary).table.lines.empty()) {
    section.notes[0] += " * marks runs that timed out, failed or are missing.";
  }
  note_partial_means(summary, problems, section);
  return section;
}

Section comparison_table(const Summary& summary) {
  Section section{"Methods by problem",
                  rates_table({{"Problem", Style::words}, {"Method", Style::words}})};
  std::vector<Table::Line>& lines = section.table.lines;
  for (std::size_t problem = 0; problem < summary.problems.size(); ++problem) {
    const std::string& name = summary.problems[problem];
    for (std::size_t method = 0; method < summary.methods.size(); ++method) {
      const Cell& cell = summary.cell(problem, method);
      if (cell.planned > 0)
        lines.push_back(rates_line({name, summary.methods[method]}, cell, {}, Sizes::shown));
    }
    Cell majority;
    for (const std::size_t rate : {kTot, kAv})
      majority.rates[rate].mean = majority_rate(summary, problem, rate);
    lines.push_back(rates_line({name, "majority"}, majority, {}, Sizes::hidden));
    lines.back().cells.end()[-2].clear();  // It has no runs.
    lines.back().total = true;
  }
  section.table.drop_empty_columns();
  section.notes = {
      fmt::format("{} States (of the minimal complete automaton) and seconds are means of a run.",
                  kIntervalNote)};
  return section;
}

Section trouble_table(const Summary& summary) {
  Section section{"Runs that did not finish"};
  section.table.columns = {{"Problem", Style::words},
                           {"Method", Style::words},
                           {"Runs"},
                           {"Missing"},
                           {"Failed"},
                           {"Timed out"},
                           {"Commonest reason", Style::words}};
  for (std::size_t problem = 0; problem < summary.problems.size(); ++problem) {
    for (std::size_t method = 0; method < summary.methods.size(); ++method) {
      const Cell& cell = summary.cell(problem, method);
      if (cell.missing + cell.failed + cell.timed_out == 0) continue;
      const auto reason = std::ranges::max_element(
          cell.reasons, {}, [](const auto& counted) { return counted.second; });
      section.table.lines.push_back(
          {{summary.problems[problem], summary.methods[method], std::to_string(cell.planned),
            count_text(cell.missing), count_text(cell.failed), count_text(cell.timed_out),
            reason == cell.reasons.end() ? "" : reason->first}});
    }
  }
  section.table.drop_empty_columns();
  section.notes = {"The rates leave out the runs that have no model."};
  return section;
}

Table csv_table(const Summary& summary) {
  Table table{.columns = {{"method"}, {"problem"}, {"runs"}}};
  const auto add_rates = [&](std::initializer_list<const char*> patterns) {
    for (const char* pattern : patterns) {
      for (const char* rate : {"pos", "neg", "tot", "av", "success"}) {
        table.columns.push_back({fmt::format(fmt::runtime(pattern), rate)});
      }
    }
  };
  add_rates({"{}", "{}_ci", "paper_{}"});
  for (const char* name :
       {"majority", "unconverged", "states", "seconds", "missing", "failed", "timed_out"}) {
    table.columns.push_back({name});
  }
  add_rates({"{}_low", "{}_high"});

  const std::vector<std::size_t> problems = all_problems(summary);
  const bool languages_only = language_problems(summary).size() == problems.size();
  for (std::size_t method = 0; method < summary.methods.size(); ++method) {
    const std::string& name = summary.methods[method];
    for (const std::size_t problem : problems) {
      if (summary.cell(problem, method).planned == 0) continue;
      table.lines.push_back(csv_line(name, summary.problems[problem], summary.cell(problem, method),
                                     published_rates(name, summary.provenances[problem].data)));
    }
    table.lines.push_back(
        csv_line(name, "mean", summary.mean(method, problems),
                 languages_only ? published_if_comparable(summary, method) : std::nullopt));
  }
  return table;
}

}  // namespace nerode
