#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>

#include "nerode/automata/random_dfa.hpp"
#include "nerode/benchmark/score.hpp"
#include "nerode/sweep/grid.hpp"

namespace nerode {
namespace {

GridSpec quick_spec(std::vector<std::string> problems, std::vector<std::string> methods) {
  GridSpec spec{.problems = std::move(problems), .methods = std::move(methods), .samples = 3};
  spec.options.training = {.min_epochs = 20, .max_epochs = 50};
  return spec;
}

/// By run, without the seconds. Checks that the units hold each run once.
std::vector<Row> all_rows(const Grid& grid) {
  std::vector<Row> rows(grid.shape().runs());
  for (std::size_t unit = 0; unit < grid.units(); ++unit) {
    std::vector<std::uint64_t> runs;
    for (const Row& row : grid.run_unit(unit)) {
      EXPECT_EQ(rows.at(row.run).status, RunStatus::pending);
      rows[row.run] = row;
      rows[row.run].seconds = 0;
      runs.push_back(row.run);
    }
    EXPECT_EQ(runs, grid.runs_of(unit));
  }
  EXPECT_EQ(std::ranges::count(rows, RunStatus::pending, &Row::status), 0);
  return rows;
}

auto outcome_of(const Row& row) {
  return std::tuple(row.neg, row.tot, row.states, row.epochs, row.success, row.status);
}

class Files : public ::testing::Test {
 protected:
  Files() { std::filesystem::create_directories(folder_); }
  ~Files() override { std::filesystem::remove_all(folder_); }

  std::string write(const std::string& name, const std::string& text) {
    std::ofstream(folder_ / name) << text;
    return folder_ / name;
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("nerode=grid+" + std::to_string(getpid()));
};

TEST(GridShape, NumbersRunsBothWays) {
  const GridShape shape{{"a", "b", "c"}, {3, 1, 2}, 2, {"x", "y"}};
  ASSERT_EQ(shape.runs(), 24);
  EXPECT_EQ(shape.key(15), (RunKey{1, 0, 1, 1}));
  for (std::uint64_t run = 0; run < shape.runs(); ++run) EXPECT_EQ(shape.run(shape.key(run)), run);
}

TEST(Row, ShortensALongReasonToWholeCharacters) {
  std::string text;
  for (int count = 0; count < 100; ++count) text += "é";
  Row row;
  row.set_reason("in /data/mine/a.txt:3 " + text);
  EXPECT_TRUE(std::string(row.reason.data()).starts_with("in a.txt:3 é"));
  EXPECT_TRUE(std::string(row.reason.data()).ends_with("é..."));
}

TEST(Score, CountingPathsAgreesWithClassifyingEachString) {
  Random random(1, "scored automata");
  for (const Problem& problem : problems_named("dupont")) {
    const Instance instance = problem.instance(0);
    const auto test = instance.test();
    Dfa dfa = random_dfa(instance.target->alphabet(), 1 + random.below(6), random);
    dfa.set_next(static_cast<State>(dfa.states() - 1), 0, kNoState);
    EXPECT_EQ(score({dfa}, instance), score(*test, dfa.classify(*test)));

    Strings both = test->strings();
    for (std::size_t index = 0; index < instance.train->size(); ++index) {
      const Word word = (*instance.train)[index];
      if (word.size() <= instance.test_length) both.push_back(word);
    }
    EXPECT_EQ(both.size(), dfa.symbols() == 2 ? 1023 : 3280);
    EXPECT_EQ(distinct_strings(both, 0, both.size()).strings.size(), both.size());
  }
}

TEST(Grid, ARunDoesNotDependOnTheRestOfItsGrid) {
  GridSpec spec = quick_spec({"L3", "L9"}, {"rnn1", "rpni", "dufa2", "dufa1", "rnn2"});
  spec.trials = 3;
  const Grid whole(spec);
  const std::vector<Row> rows = all_rows(whole);
  for (std::uint32_t method = 0; method < spec.methods.size(); ++method) {
    const Grid part(quick_spec({"L9"}, {spec.methods[method]}));
    for (const Row& row : all_rows(part)) {
      const RunKey key = part.shape().key(row.run);
      EXPECT_EQ(row.status, RunStatus::done);
      EXPECT_EQ(outcome_of(row),
                outcome_of(rows[whole.shape().run({1, key.sample, key.trial, method})]));
    }
  }
  EXPECT_NE(rows[whole.shape().run({0, 0, 0, 0})].tot, rows[whole.shape().run({0, 0, 1, 0})].tot);
}

TEST(Grid, ScoresAnIdentifiedLanguageInFull) {
  for (const Row& row : all_rows(Grid(quick_spec({"L1"}, {"rpni"})))) {
    EXPECT_EQ(outcome_of(row), std::tuple(100, 100, 2, 0, 1, RunStatus::done));
    EXPECT_EQ(row.converged, -1);
  }
}

TEST(Grid, BatchesShortRunsAndSplitsTheDefaultGrid) {
  EXPECT_LT(Grid({.methods = {"rpni"}, .samples = 33'334}).units(), 1000);
  EXPECT_GE(Grid({}).units(), 30);
  EXPECT_GT(Grid(quick_spec({"L1"}, {"rpni", "dufa1"})).estimate_seconds().expected, 0);
}

TEST(Grid, TurnsATimeLimitIntoRowsAndAStopIntoAnException) {
  GridSpec spec{.problems = {"L6"}, .methods = {"rnn1", "dufa1"}, .samples = 1, .time_limit = 1e-3};
  spec.options.training = {.min_epochs = 1'000'000'000, .max_epochs = 1'000'000'000};
  const Grid grid(spec);
  for (const Row& row : all_rows(grid)) {
    EXPECT_EQ(row.status, RunStatus::timed_out);
    EXPECT_NE(std::strstr(row.reason.data(), "time limit of 0.001 s"), nullptr);
    EXPECT_FALSE(std::isnan(row.tot));
  }
  EXPECT_THROW(std::ignore = grid.run_unit(0, {.stop_requested = [] { return true; }}),
               Interrupted);
}

TEST(Grid, RefusesBadSpecs) {
  for (const GridSpec& spec : std::vector<GridSpec>{{.problems = {}},
                                                    {.problems = {"L16"}},
                                                    {.problems = {"dupont", "L2"}},
                                                    {.problems = {"abbadingo:64"}},
                                                    {.problems = {"abbadingo:64:x"}},
                                                    {.problems = {"abbadingo::"}},
                                                    {.problems = {"mean=L1"}},
                                                    {.methods = {"rpni", "rpni"}},
                                                    {.methods = {"rnn3"}},
                                                    {.samples = 0},
                                                    {.samples = 10'000'000},
                                                    {.folds = 1},
                                                    {.time_limit = 0}}) {
    EXPECT_THROW(Grid{spec}, InputError);
  }
}

TEST(Grid, LearnsGeneratedProblems) {
  for (const Row& row : all_rows(Grid(quick_spec({"abbadingo:8:400"}, {"edsm"})))) {
    EXPECT_GT(row.tot, 99);
  }
}

TEST_F(Files, AreScoredByTheTextsOfSymbolsBesideTheMajority) {
  const std::string train = write("train.csv", "a,1\naa,1\naaa,1\nb,0\nab,0\n");
  const std::string test = write("test.csv", "c,0\naaaa,1\nba,1\nbb,0\nbbb,0\n");
  const Grid grid(quick_spec({"mine=" + train + ":" + test}, {"rpni"}));
  EXPECT_EQ(grid.shape().problems, std::vector<std::string>{"mine"});
  const Row row = all_rows(grid).at(0);
  EXPECT_EQ(std::tuple(row.pos, row.neg, row.tot, row.baseline), std::tuple(50, 100, 80, 40));

  write("test.csv", "c,0\naaaa,1\n");
  EXPECT_NE(Grid(grid.spec()).settings(), grid.settings());
}

TEST_F(Files, MayKeepLabelsOrClassesApart) {
  const std::string labelled = write("s.txt", "a\nb\naa\n") + "@" + write("l.txt", "1\n0\n1\n");
  const std::string classes = write("yes.txt", "a\n") + "+" + write("no.txt", "b\nab\n");
  const Instance instance = problems_named(labelled + ":" + classes).at(0).instance(0);
  EXPECT_EQ(instance.train->labels(),
            (std::vector{Label::positive, Label::negative, Label::positive}));
  EXPECT_EQ(instance.test()->labels(),
            (std::vector{Label::positive, Label::negative, Label::negative}));
}

TEST_F(Files, MayHaveTheirOwnReadOptions) {
  const std::string path = write("named.csv", "1,x,ab\n1,x,ab\n0,y,ab\n0,y,ba\n");
  const Problem problem =
      problems_named("mine=" + path + ":" + path + "::string-column=3::majority-vote").at(0);
  EXPECT_EQ(problem.name, "mine");
  EXPECT_EQ(problem.instance(0).train->size(), 3);
  EXPECT_EQ(problem.instance(0).test()->alphabet(), Alphabet({"a", "b"}));
}

TEST_F(Files, FoldsKeepRepeatsTogetherAndTestEachRowOnce) {
  std::string text;
  for (int row = 0; row < 60; ++row) {
    text += std::string(1 + row % 12, 'a') + (row % 12 < 4 ? ",1\n" : ",0\n");
  }
  const std::string path = write("all.csv", text);
  const Problem problem = problems_named(path, {.folds = 4}).at(0);
  std::set<std::size_t> tested;
  for (std::size_t fold = 0; fold < problem.samples; ++fold) {
    const Instance instance = problem.instance(fold);
    EXPECT_EQ(instance.test()->count(Label::positive), 5);
    EXPECT_EQ(instance.train->size() + instance.test()->size(), 60);
    for (std::size_t index = 0; index < instance.test()->size(); ++index) {
      const std::size_t length = (*instance.test())[index].size();
      tested.insert(length);
      for (std::size_t other = 0; other < instance.train->size(); ++other) {
        ASSERT_NE((*instance.train)[other].size(), length);
      }
    }
  }
  EXPECT_EQ(tested.size(), 12);
  EXPECT_THROW(problems_named(path, {.folds = 13}), InputError);
}

TEST_F(Files, AContradictionFailsOnlyTheConsistentMethods) {
  const std::string path = write("noisy.csv", "a,1\nb,0\na,0\n");
  const Grid grid(quick_spec({path + ":" + path}, {"rpni", "rnn1", "dufa1"}));
  for (const Row& row : all_rows(grid)) {
    const bool is_net = grid.shape().key(row.run).method == 1;
    EXPECT_EQ(row.status, is_net ? RunStatus::done : RunStatus::failed);
    EXPECT_EQ(std::strstr(row.reason.data(), "noisy.csv:3") == nullptr, is_net)
        << row.reason.data();
  }
}

TEST_F(Files, ATargetAutomatonIsIdentified) {
  const std::string path = write("even.att", "0\t1\tx\tx\n1\t0\tx\tx\n0\t0\ty\ty\n1\t1\ty\ty\n0\n");
  const std::vector<Row> rows = all_rows(Grid(quick_spec({path}, {"exact"})));
  EXPECT_EQ(std::ranges::count(rows, 1, &Row::success), 6);
}

}  // namespace
}  // namespace nerode
