#include "cluster/worker_pool.hpp"

#include <omp.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace nerode {
namespace {

constexpr auto kSaveInterval = std::chrono::milliseconds(400);
/// The team waits for a disk that falls this far behind, which bounds what a kill can lose.
constexpr auto kMaxUnsaved = std::chrono::seconds(3);

}  // namespace

WorkerPool::WorkerPool(Job& job, int rank, const Context& context, Deliver deliver)
    : job_(job), rank_(rank), context_(context), deliver_(std::move(deliver)) {
  context_.stop_requested = [this, asked = context.stop_requested] { return stopped_ || asked(); };
  team_ = std::thread([this] { run_team(); });
  saver_ = std::thread([this] { save(); });
}

WorkerPool::~WorkerPool() {
  stop();
  finish();
}

void WorkerPool::add_units(const std::vector<std::uint64_t>& units) {
  const std::scoped_lock lock(mutex_);
  queue_.append_range(units);
  wake_team_.notify_all();
}

std::vector<std::uint64_t> WorkerPool::take_units(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  const auto end = queue_.begin() + static_cast<std::ptrdiff_t>(std::min(count, queue_.size()));
  std::vector<std::uint64_t> units(queue_.begin(), end);
  queue_.erase(queue_.begin(), end);
  return units;
}

void WorkerPool::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  wake_team_.notify_all();
}

void WorkerPool::stop() {
  stopped_ = true;
  close();
}

void WorkerPool::add_outcomes(std::vector<Outcome> outcomes) {
  const std::scoped_lock lock(mutex_);
  std::ranges::move(outcomes, std::back_inserter(flushed_));
}

void WorkerPool::finish() {
  if (team_.joinable()) team_.join();
  {
    const std::scoped_lock lock(mutex_);
    finishing_ = true;
    wake_saver_.notify_one();
  }
  if (saver_.joinable()) saver_.join();
}

WorkerPool::Status WorkerPool::wait(Clock::duration at_most) {
  std::unique_lock lock(mutex_);
  wake_main_.wait_for(lock, at_most, [this] { return news_; });
  news_ = false;
  return {queue_.size(), idle_, working_, context_.stop_requested()};
}

void WorkerPool::run_team() {
#pragma omp parallel num_threads(context_.threads)
  try {
    work(omp_get_thread_num());
  } catch (const Interrupted&) {
    stop();
  } catch (...) {
    fail();
  }
  const std::scoped_lock lock(mutex_);
  working_ = false;
  news_ = true;
  wake_main_.notify_one();
}

void WorkerPool::work(std::uint32_t thread) {
  Context alone = context_;
  alone.threads = 1;
  alone.team = {};
  while (const std::optional<std::uint64_t> unit = next_unit()) {
    Outcome outcome{*unit, rank_, thread, seconds_since(start_)};
    outcome.result = job_.run(*unit, thread, alone);
    outcome.end = seconds_since(start_);
    const std::scoped_lock lock(mutex_);
    unflushed_.push_back(std::move(outcome));
  }
}

std::optional<std::uint64_t> WorkerPool::next_unit() {
  std::unique_lock lock(mutex_);
  wake_team_.wait(lock, [this] { return stopped_ || Clock::now() - last_saved_ < kMaxUnsaved; });
  ++idle_;
  if (queue_.size() <= 1 && !closed_) {
    news_ = true;
    wake_main_.notify_one();
  }
  wake_team_.wait(lock, [this] { return closed_ || !queue_.empty(); });
  --idle_;
  if (queue_.empty() || context_.stop_requested()) return std::nullopt;
  const std::uint64_t unit = queue_.front();
  queue_.pop_front();
  return unit;
}

void WorkerPool::save() try {
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    last = wake_saver_.wait_for(lock, kSaveInterval, [this] { return finishing_; });
    std::vector<Outcome> own = std::exchange(unflushed_, {});
    std::vector<Outcome> durable = std::exchange(flushed_, {});
    lock.unlock();
    if (!own.empty()) job_.flush();
    std::ranges::move(own, std::back_inserter(durable));
    deliver_(std::move(durable));
    lock.lock();
    last_saved_ = Clock::now();
    wake_team_.notify_all();
  }
} catch (...) {
  fail();
}

void WorkerPool::fail() {
  {
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = std::current_exception();
  }
  stop();
}

}  // namespace nerode
