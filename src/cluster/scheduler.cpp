#include "cluster/scheduler.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "cluster/message.hpp"
#include "cluster/worker_pool.hpp"

// The root's queue holds every unit. Its own threads take from it directly, and other ranks ask for
// units as their threads fall idle. Each rank's last message says `last`, and so does the root's
// last message to it, so that no message is left in flight.

namespace nerode {
namespace {

constexpr auto kShortNap = std::chrono::microseconds(200);  // When an answer is due.
constexpr auto kRootNap = std::chrono::milliseconds(1);
constexpr auto kLongNap = std::chrono::milliseconds(20);

/// From a rank to the root.
struct Request {
  std::size_t wanted = 0;
  bool stopping = false;
  bool last = false;
  std::vector<Outcome> outcomes = {};

  [[nodiscard]] Bytes pack() const {
    MessageWriter writer;
    writer.put(wanted).put(stopping).put(last).put(outcomes.size());
    for (const Outcome& done : outcomes) {
      writer.put(done.unit).put(done.rank).put(done.thread).put(done.start).put(done.end);
      writer.put_array(done.result);
    }
    return writer.take();
  }

  static Request unpack(const Bytes& bytes) {
    MessageReader in(bytes);
    Request request{in.get<std::size_t>(), in.get<bool>(), in.get<bool>()};
    request.outcomes.resize(in.get<std::size_t>());
    for (Outcome& done : request.outcomes) {
      done = {in.get<std::uint64_t>(), in.get<std::uint32_t>(), in.get<std::uint32_t>(),
              in.get<double>(),        in.get<double>(),        in.get_array<Bytes>()};
    }
    return request;
  }
};

/// From the root to a rank. No units means that none are left.
struct Grant {
  std::vector<std::uint64_t> units = {};
  bool plenty = false;  ///< So many are left that holding a spare one cannot delay the end.
  bool last = false;

  [[nodiscard]] Bytes pack() const {
    return MessageWriter().put_array(units).put(plenty).put(last).take();
  }

  static Grant unpack(const Bytes& bytes) {
    MessageReader in(bytes);
    return {in.get_array<std::vector<std::uint64_t>>(), in.get<bool>(), in.get<bool>()};
  }
};

/// The root's account of what is done.
class Ledger {
 public:
  Ledger(Job& job, std::size_t workers, const ShowProgress& show) : job_(job), show_(show) {
    for (std::size_t unit = 0; unit < job.units(); ++unit) {
      total_cost_ += job.cost(unit);
      if (job.finished(unit)) {
        earlier_cost_ += job.cost(unit);
        ++units_done_;
      } else {
        pending_.push_back(unit);
      }
    }
    job.put_in_order(pending_, workers);
  }

  [[nodiscard]] const std::vector<std::uint64_t>& pending() const { return pending_; }
  [[nodiscard]] bool complete() const { return units_done_ == job_.units(); }

  void enter(const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
      job_.record(outcome);
      own_cost_ += job_.cost(outcome.unit);
      last_end_ = std::max(last_end_, outcome.end);
    }
    if (!outcomes.empty()) job_.commit();
    units_done_ += outcomes.size();
    const double done = earlier_cost_ + own_cost_;
    const double expected_end = own_cost_ == 0
                                    ? std::numeric_limits<double>::quiet_NaN()
                                    : last_end_ * (total_cost_ - earlier_cost_) / own_cost_;
    show_({units_done_, job_.units(), complete() ? 1 : done / total_cost_,
           std::max(expected_end - seconds_since(start_), 0.0)});
  }

 private:
  Job& job_;
  const ShowProgress& show_;
  std::vector<std::uint64_t> pending_;
  std::size_t units_done_ = 0;
  double total_cost_ = 0, earlier_cost_ = 0, own_cost_ = 0, last_end_ = 0;
  Clock::time_point start_ = Clock::now();
};

/// Returns the first error on this rank.
std::exception_ptr lead(Job& job, Ledger& ledger, Ranks& ranks, const Context& context) {
  WorkerPool pool(job, 0, context, [&](const std::vector<Outcome>& done) { ledger.enter(done); });
  pool.add_units(ledger.pending());
  pool.close();

  const auto workers = static_cast<std::size_t>(ranks.size()) * context.threads;
  std::vector<bool> dismissed(ranks.size());
  const auto dismiss = [&](int rank) {
    if (!dismissed[rank]) ranks.send(rank, Grant{.last = true}.pack());
    dismissed[rank] = true;
  };
  bool stopped = false;
  Clock::time_point last_request;
  for (int active = ranks.size() - 1; active > 0 || ranks.sending();) {
    const bool busy = Clock::now() - last_request < kRootNap;
    const WorkerPool::Status status = pool.wait(busy ? kShortNap : kRootNap);
    if (status.stopping && !std::exchange(stopped, true)) {
      for (int rank = 1; rank < ranks.size(); ++rank) dismiss(rank);
    }
    while (const std::optional<Ranks::Message> message = ranks.poll()) {
      last_request = Clock::now();
      Request request = Request::unpack(message->bytes);
      pool.add_outcomes(std::move(request.outcomes));
      if (request.stopping) pool.stop();
      if (request.last) {
        dismiss(message->from);
        --active;
      } else if (request.wanted > 0 && !dismissed[message->from]) {
        const Grant grant{pool.take_units(request.wanted), status.queued > 8 * workers};
        ranks.send(message->from, grant.pack());
      }
    }
  }
  pool.finish();
  return pool.error();
}

/// A rank other than the root.
class Follower {
 public:
  Follower(Job& job, Ranks& ranks, const Context& context)
      : ranks_(ranks), pool_(job, ranks.rank(), context, [this](std::vector<Outcome> done) {
          const std::scoped_lock lock(mutex_);
          std::ranges::move(done, std::back_inserter(outbox_));
        }) {}

  /// Returns the first error on this rank.
  std::exception_ptr run() {
    WorkerPool::Status status;
    while (status.working) {
      status = pool_.wait(asked_ || ranks_.sending() ? kShortNap : kLongNap);
      if (receive()) continue;  // The status is out of date.
      Request request{.stopping = status.stopping && !dismissed_, .outcomes = take_outbox()};
      const std::size_t room = status.idle + (plenty_ ? 1 : 0);
      if (!asked_ && !closed_ && room > status.queued) request.wanted = room - status.queued;
      if (request.stopping) pool_.stop();
      asked_ = asked_ || request.wanted > 0;
      if (request.wanted > 0 || request.stopping || !request.outcomes.empty()) {
        ranks_.send(0, request.pack());
      }
    }
    pool_.finish();
    const bool stopping = pool_.wait({}).stopping && !dismissed_;
    ranks_.send(0, Request{0, stopping, true, take_outbox()}.pack());
    for (receive(); !dismissed_ || ranks_.sending(); receive()) pool_.wait(kShortNap);
    return pool_.error();
  }

 private:
  bool receive() {
    const std::optional<Ranks::Message> message = ranks_.poll();
    if (!message) return false;
    const Grant grant = Grant::unpack(message->bytes);
    asked_ = false;
    plenty_ = grant.plenty;
    dismissed_ = grant.last;
    closed_ = grant.units.empty();
    pool_.add_units(grant.units);
    if (closed_) pool_.close();
    if (dismissed_) pool_.stop();
    return true;
  }

  std::vector<Outcome> take_outbox() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(outbox_, {});
  }

  Ranks& ranks_;
  bool asked_ = false, plenty_ = false, closed_ = false, dismissed_ = false;
  std::mutex mutex_;
  std::vector<Outcome> outbox_;
  WorkerPool pool_;  // Last, because its threads use the rest.
};

}  // namespace

void run_job(Job& job, Ranks& ranks, const Context& context, const ShowProgress& show) {
  std::optional<Ledger> ledger;
  if (ranks.is_root())
    ledger.emplace(job, static_cast<std::size_t>(ranks.size()) * context.threads, show);
  ranks.all_gather({});  // No rank starts to send unless all got this far.
  std::exception_ptr error;
  try {
    error = ledger ? lead(job, *ledger, ranks, context) : Follower(job, ranks, context).run();
  } catch (...) {
    ranks.abort_others();  // The messaging itself failed, so they would wait for ever.
    throw;
  }
  if (error) std::rethrow_exception(error);
  ranks.all_gather({});  // An error elsewhere outranks the stop that it caused here.
  if (ledger && !ledger->complete()) {
    throw Interrupted("stopped; finished work is saved, and the same command resumes");
  }
}

}  // namespace nerode
