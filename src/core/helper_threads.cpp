#include "core/helper_threads.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <ctime>
#include <memory>
#include <mutex>
#include <thread>

#include "nerode/core/context.hpp"

namespace nerode {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

/// Bridges the gap between two calls of a search, which waking a thread would not.
constexpr microseconds kSpin(100);
/// Helpers rest this many times as long as they have held the caller up, which bounds the loss.
constexpr int kRestPerLoss = 60;
constexpr milliseconds kLongestRest(500);
/// Earlier gains excuse no more of a loss than this.
constexpr milliseconds kMostCredit(10);

Clock::duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// One caller's helpers. They are an OpenMP team, so that they are placed as OMP_PLACES says.
class Helpers {
 public:
  explicit Helpers(std::size_t threads) : threads_(threads), host_([this] { host_team(); }) {}

  ~Helpers() {
    {
      const std::scoped_lock lock(mutex_);
      ending_ = true;
    }
    posted_.notify_all();
    ended_.notify_all();
    host_.join();
  }

  [[nodiscard]] std::size_t threads() const { return threads_; }
  [[nodiscard]] bool busy() const { return work_ != nullptr; }

  void run(std::size_t threads, const std::function<void(std::size_t)>& work) {
    const Clock::time_point start = Clock::now();
    const bool resting = start < rest_until_.load();
    const Clock::duration cpu_before = resting ? Clock::duration() : thread_cpu_time();
    work_ = &work;
    wanted_ = threads;
    entered_ = kOpen;
    ++calls_;
    wake(posted_, sleepers_);
    work(0);
    entered_ -= kOpen;
    const Clock::duration own = resting ? Clock::duration() : thread_cpu_time() - cpu_before;
    wait(left_, caller_asleep_, [this] { return entered_ == 0; });
    work_ = nullptr;
    const Clock::duration helped(helped_.exchange(0));
    if (resting) return;

    // A helper's time counts for less, since it also spends some on catching up.
    const Clock::time_point now = Clock::now();
    credit_ =
        std::min<Clock::duration>(credit_ + own + helped * 3 / 4 - (now - start), kMostCredit);
    if (credit_ > -milliseconds(1)) return;
    rest_until_ = now + std::min<Clock::duration>(-kRestPerLoss * credit_, kLongestRest);
    credit_ = {};
  }

 private:
  static constexpr std::size_t kOpen = std::size_t{1} << 32;

  template <typename Ready>
  void wait(std::condition_variable& event, std::atomic<int>& sleepers, Ready ready) {
    for (const Clock::time_point start = Clock::now(); Clock::now() - start < kSpin;) {
      if (ready()) return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers;
    event.wait(lock, ready);
    --sleepers;
  }

  void wake(std::condition_variable& event, const std::atomic<int>& sleepers) {
    if (sleepers == 0) return;
    const std::scoped_lock lock(mutex_);
    event.notify_all();
  }

  // The host stands where the caller does in the team, and only sleeps.
  void host_team() {
#pragma omp parallel num_threads(threads_)
    if (const int thread = omp_get_thread_num(); thread > 0) {
      serve(thread);
    } else {
      std::unique_lock lock(mutex_);
      ended_.wait(lock, [this] { return ending_.load(); });
    }
  }

  void serve(std::size_t thread) {
    for (std::size_t served = 0; !ending_;) {
      wait(posted_, sleepers_, [&] { return calls_ != served || ending_; });
      if (const Clock::time_point until = rest_until_; Clock::now() < until) {
        std::unique_lock lock(mutex_);
        ended_.wait_until(lock, until, [this] { return ending_.load(); });
      }
      served = calls_;
      std::size_t entered = entered_;
      while (entered >= kOpen && !entered_.compare_exchange_weak(entered, entered + 1)) {
      }
      if (entered < kOpen) continue;
      if (thread < wanted_) {
        const Clock::duration before = thread_cpu_time();
        (*work_)(thread);
        helped_ += (thread_cpu_time() - before).count();
      }
      if (--entered_ == 0) wake(left_, caller_asleep_);
    }
  }

  std::size_t threads_;
  const std::function<void(std::size_t)>* work_ = nullptr;
  std::size_t wanted_ = 0;
  Clock::duration credit_ = {};  ///< The work done in calls, less the time that they took.

  std::atomic<std::size_t> calls_ = 0;
  std::atomic<std::size_t> entered_ = 0;  ///< Helpers at work, plus kOpen while more may start.
  std::atomic<Clock::rep> helped_ = 0;
  std::atomic<Clock::time_point> rest_until_ = Clock::time_point();
  std::atomic<int> sleepers_ = 0;
  std::atomic<int> caller_asleep_ = 0;
  std::atomic<bool> ending_ = false;
  std::mutex mutex_;
  std::condition_variable posted_, left_, ended_;
  std::thread host_;  // Last, because it uses the rest.
};

}  // namespace

void work_with_helpers(std::size_t threads, const std::function<void(std::size_t)>& work) {
  thread_local std::unique_ptr<Helpers> helpers;
  if (helpers && helpers->busy()) return work(0);
  if (!helpers || helpers->threads() < threads) helpers = std::make_unique<Helpers>(threads);
  helpers->run(threads, work);
}

}  // namespace nerode
