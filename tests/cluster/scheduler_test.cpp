#include "cluster/scheduler.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

// On threads alone. The tests of the program run the same code on many ranks.

namespace nerode::testing {
namespace {

/// Unit u costs u. Every third is already finished.
class CountingJob : public Job {
 public:
  [[nodiscard]] std::size_t units() const override { return 300; }
  [[nodiscard]] double cost(std::size_t unit) const override { return static_cast<double>(unit); }
  Bytes run(std::size_t unit, std::size_t /*thread*/, const Context& /*context*/) override {
    before_run(unit);
    const std::scoped_lock lock(mutex);
    ran.push_back(unit);
    return Bytes(unit);
  }
  void flush() override {
    const std::scoped_lock lock(mutex);
    flushed.insert(ran.begin(), ran.end());
  }
  [[nodiscard]] bool finished(std::size_t unit) const override { return unit % 3 == 0; }
  void record(const Outcome& outcome) override {
    EXPECT_EQ(outcome.result.size(), outcome.unit);
    EXPECT_TRUE(flushed.contains(outcome.unit));
    ++recorded;
  }
  void commit() override { committed = recorded; }

  std::function<void(std::size_t)> before_run = [](std::size_t) {};
  std::mutex mutex;
  std::vector<std::size_t> ran;
  std::set<std::size_t> flushed;
  std::size_t recorded = 0, committed = 0;
};

Progress run_alone(Job& job, const Context& context) {
  Ranks ranks;
  Progress last;
  run_job(job, ranks, context, [&](const Progress& progress) { last = progress; });
  return last;
}

}  // namespace

TEST(Scheduler, RunsEachUnfinishedUnitOnceCostliestFirst) {
  for (const int threads : {1, 7}) {
    CountingJob job;
    EXPECT_EQ(run_alone(job, {.threads = threads}).share_done, 1);
    EXPECT_EQ(job.flushed.size(), 200U);
    EXPECT_EQ(job.committed, 200U);
    EXPECT_TRUE(threads > 1 || std::is_sorted(job.ran.rbegin(), job.ran.rend()));
  }
}

TEST(Scheduler, CommitsWhatWasDoneBeforeAStopOrAnError) {
  std::atomic<bool> stop = false;
  CountingJob stopped;
  stopped.before_run = [&](std::size_t unit) { stop = unit <= 200; };
  EXPECT_THROW(run_alone(stopped, {.stop_requested = [&] { return stop.load(); }}), Interrupted);
  EXPECT_EQ(stopped.committed, 67U);

  CountingJob failing;
  failing.before_run = [](std::size_t unit) {
    if (unit == 200) throw std::domain_error("unit 200");
  };
  EXPECT_THROW(run_alone(failing, {.threads = 3}), std::domain_error);
  EXPECT_GE(failing.committed, 66U);
  EXPECT_EQ(failing.committed, failing.ran.size());
}

}  // namespace nerode::testing
