#include <gtest/gtest.h>

#include <cmath>

#include "nerode/benchmark/languages.hpp"
#include "nerode/sweep/published.hpp"
#include "nerode/sweep/summary.hpp"

namespace nerode {
namespace {

Row scored(float pos, float neg = 100) {
  return {.pos = pos, .neg = neg, .tot = neg, .status = RunStatus::done};
}

/// One method on one problem, with two trials.
SweepResults sweep_of(std::vector<Row> rows, std::vector<Fact> settings = {{"seed", "1"}}) {
  const auto samples = static_cast<std::uint32_t>(rows.size() / 2);
  return {"sweep.h5", {{"p"}, {samples}, 2, {"rnn1"}}, std::move(settings), std::move(rows)};
}

TEST(Summary, IntervalsCountSamplesAndNotTrials) {
  const std::vector sweeps = {
      sweep_of({scored(0), scored(20), scored(20), scored(20), scored(50), scored(10)})};
  const Cell cell = summarise(sweeps).cell(0, 0);
  EXPECT_DOUBLE_EQ(cell.rates[kPos].mean, 20);
  EXPECT_NEAR(cell.rates[kPos].margin(), 4.303 * 10 / std::sqrt(3), 0.01);
  EXPECT_DOUBLE_EQ(cell.rates[kAv].mean, 60);
  EXPECT_DOUBLE_EQ(cell.rates[kNeg].margin(), 0);
}

TEST(Summary, MarginsMatchTablesOfStudentsT) {
  for (const auto& [freedom, t] :
       {std::pair{1., 12.706}, {4, 2.776}, {5, 2.571}, {9, 2.262}, {120, 1.980}}) {
    EXPECT_NEAR((Estimate{0, 1, freedom}.margin()), t, 0.001);
  }
  EXPECT_TRUE(std::isnan(
      summarise(std::vector{sweep_of({scored(1), scored(2)})}).cells[0].rates[kPos].margin()));
}

TEST(Summary, CountsWhatItLeavesOut) {
  Row failed{.status = RunStatus::failed};
  failed.set_reason("why");
  Row late = scored(40);
  late.status = RunStatus::timed_out;
  const std::vector sweeps = {
      sweep_of({failed, Row(), scored(kNoRate, 70), scored(kNoRate, 70), late, scored(60)})};
  const Cell cell = summarise(sweeps).cell(0, 0);
  EXPECT_EQ(std::tuple(cell.planned, cell.scored, cell.missing, cell.failed, cell.timed_out),
            std::tuple(6, 4, 1, 1, 1));
  EXPECT_EQ(cell.reasons.at("why"), 1);
  EXPECT_DOUBLE_EQ(cell.rates[kPos].mean, 50);
  EXPECT_DOUBLE_EQ(cell.rates[kNeg].mean, 85);
}

TEST(Summary, AveragesByProblemAndThenOverProblems) {
  SweepResults other =
      sweep_of({scored(90), scored(90), scored(70), scored(70), scored(80), scored(80)});
  other.shape.problems = {"q"};
  const Summary summary =
      summarise(std::vector{sweep_of({scored(0), scored(0), scored(20), scored(20)}), other});
  const Estimate mean = summary.mean(0, std::vector<std::size_t>{0, 1}).rates[kPos];
  EXPECT_DOUBLE_EQ(mean.mean, 45);
  EXPECT_DOUBLE_EQ(mean.error, std::sqrt(100 + 100 / 3.0) / 2);
}

TEST(Summary, PoolsSeedsAndCountsARepeatedRunOnce) {
  const std::vector sweeps = {sweep_of({scored(10), Row()}), sweep_of({scored(10), scored(30)}),
                              sweep_of({scored(60), scored(60)}, {{"seed", "2"}})};
  const Cell cell = summarise(sweeps).cell(0, 0);
  EXPECT_EQ(std::tuple(cell.planned, cell.scored), std::tuple(4, 4));
  EXPECT_DOUBLE_EQ(cell.rates[kPos].mean, 40);
}

TEST(Summary, KeepsDifferentSettingsAndDataApart) {
  const std::vector rows = {scored(1), scored(2)};
  const std::vector sweeps = {sweep_of(rows, {{"hidden", "3"}, {"rate", "1"}}),
                              sweep_of(rows, {{"hidden", "8"}, {"rate", "1"}})};
  EXPECT_EQ(summarise(sweeps).methods,
            (std::vector<std::string>{"rnn1 (hidden 3)", "rnn1 (hidden 8)"}));
  EXPECT_THROW(summarise(std::vector{sweep_of(rows, {{"input-hash", "12"}}),
                                     sweep_of(rows, {{"input-hash", "34"}})}),
               InputError);
}

TEST(Summary, RefusesTwoGeneratorsUnderOneName) {
  const std::vector rows = {scored(1), scored(2)};
  const SweepResults language = sweep_of(rows, {{"problems", "p=L1"}});
  EXPECT_NO_THROW(summarise(std::vector{language, sweep_of(rows, {{"problems", "q=L2,p=L1"}})}));
  EXPECT_THROW(summarise(std::vector{language, sweep_of(rows, {{"problems", "p=abbadingo:8:20"}})}),
               InputError);
}

TEST(Summary, ComparesMethodsOnTheSamplesThatTheyShare) {
  SweepResults longer = sweep_of({scored(90), scored(90), scored(10), scored(10)});
  longer.shape.methods = {"edsm"};
  const Summary summary = summarise(std::vector{sweep_of({scored(80), scored(80)}), longer});
  EXPECT_DOUBLE_EQ(summary.cell(0, 0).rates[kPos].mean, 80);
  EXPECT_DOUBLE_EQ(summary.cell(0, 1).rates[kPos].mean, 90);
  EXPECT_EQ(summary.warnings.size(), 1);

  const Summary apart =
      summarise(std::vector{sweep_of({scored(8), scored(8)}, {{"seed", "2"}}), longer});
  EXPECT_DOUBLE_EQ(apart.cell(0, 1).rates[kPos].mean, 50);
  EXPECT_NE(apart.warnings.at(0).find("different samples"), std::string::npos);
}

TEST(Summary, IntervalsStayWithinAPercentage) {
  const std::vector sweeps = {sweep_of({scored(0), scored(0), scored(100), scored(100)})};
  const Estimate rate = summarise(sweeps).cell(0, 0).rates[kPos];
  EXPECT_EQ(std::pair(rate.low(), rate.high()), std::pair(0.0, 100.0));
}

TEST(Summary, SeedsOnAUsersFilesAreNoNewSamples) {
  const auto margin = [](const std::vector<Row>& rows, std::size_t seeds) {
    std::vector<SweepResults> sweeps;
    while (sweeps.size() < seeds) {
      sweeps.push_back(
          sweep_of(rows, {{"seed", std::to_string(sweeps.size())}, {"input-hash", "7"}}));
    }
    return summarise(sweeps).cell(0, 0).rates[kPos].margin();
  };
  EXPECT_TRUE(std::isnan(margin({scored(70), scored(70)}, 3)));
  const std::vector folds = {scored(70), scored(70), scored(80), scored(80)};
  EXPECT_DOUBLE_EQ(margin(folds, 3), margin(folds, 1));
}

TEST(Summary, AvTakesItsIntervalFromAllTheRunsOfItsMean) {
  const std::vector sweeps = {sweep_of({scored(50, 90), scored(50, 90), scored(50, 90),
                                        scored(50, 90), scored(kNoRate, 30), scored(kNoRate, 30)})};
  const Cell cell = summarise(sweeps).cell(0, 0);
  EXPECT_DOUBLE_EQ(cell.rates[kAv].mean, 60);
  EXPECT_DOUBLE_EQ(cell.rates[kAv].margin(), cell.rates[kNeg].margin() / 2);
}

TEST(Published, RowsAddUpToThePapersMeans) {
  for (const char* method : {"rnn1", "rnn2", "dufa1", "dufa2"}) {
    for (std::size_t rate = 0; rate < kRateNames.size(); ++rate) {
      double sum = 0;
      for (const Language& language : dupont_languages())
        sum += published_rates(method, language.name)->at(rate);
      EXPECT_NEAR(sum / 15, published_mean(method)->at(rate), 0.11) << method << rate;
    }
  }
}

}  // namespace
}  // namespace nerode
