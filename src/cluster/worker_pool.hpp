#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "cluster/job.hpp"

namespace nerode {

/// One rank's threads: an OpenMP team that runs units, and a saver that flushes them and passes
/// them on, so that neither the team nor the main thread's messages wait for the disk.
class WorkerPool {
 public:
  /// Called on the saver's thread a few times a second, with outcomes that are durable.
  using Deliver = std::function<void(std::vector<Outcome>)>;

  WorkerPool(Job& job, int rank, const Context& context, Deliver deliver);
  /// Stops the team and waits for the saver.
  ~WorkerPool();

  void add_units(const std::vector<std::uint64_t>& units);
  /// Takes up to `count` units back from the front of the queue.
  std::vector<std::uint64_t> take_units(std::size_t count);
  /// No more units will be added.
  void close();
  /// Abandons the units that are queued or running.
  void stop();
  /// Outcomes that are durable on another rank, to deliver with this one's.
  void add_outcomes(std::vector<Outcome> outcomes);
  /// Lets the saver make its last round once the team is done, and waits for that.
  void finish();

  struct Status {
    std::size_t queued = 0;
    std::size_t idle = 0;  ///< Threads without a unit.
    bool working = true;   ///< Until the team has ended.
    bool stopping = false;
  };
  /// Sleeps until a thread wants a unit, the team ends, or the time has passed.
  Status wait(Clock::duration at_most);
  /// The first error of any thread. Call it after finish.
  [[nodiscard]] std::exception_ptr error() const { return error_; }

 private:
  void run_team();
  void work(std::uint32_t thread);
  std::optional<std::uint64_t> next_unit();
  void save();
  void fail();

  Job& job_;
  std::uint32_t rank_;
  Context context_;
  Deliver deliver_;
  Clock::time_point start_ = Clock::now();
  std::atomic<bool> stopped_ = false;

  std::mutex mutex_;
  std::condition_variable wake_team_, wake_saver_, wake_main_;
  std::deque<std::uint64_t> queue_;
  std::vector<Outcome> unflushed_, flushed_;
  std::size_t idle_ = 0;
  bool closed_ = false;
  bool working_ = true;
  bool finishing_ = false;
  bool news_ = false;
  Clock::time_point last_saved_ = start_;
  std::exception_ptr error_;

  std::thread team_, saver_;
};

}  // namespace nerode
