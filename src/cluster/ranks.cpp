#include "cluster/ranks.hpp"

#include <mpi.h>
#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <string>
#include <thread>
#include <utility>

#include "cluster/message.hpp"
#include "cluster/shared_counters.hpp"
#include "nerode/core/context.hpp"

// MPI's default handler ends every rank on an error, so no call below returns one.

namespace nerode {
namespace {

int message_size(std::size_t bytes) {
  if (!std::in_range<int>(bytes)) throw std::runtime_error("a message between ranks exceeds 2 GB");
  return static_cast<int>(bytes);
}

/// MPI_Wait would spin. Naps grow with the wait, so a short one stays short.
void wait_asleep(MPI_Request request) {
  using std::chrono::microseconds;
  const Clock::time_point start = Clock::now();
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    const Clock::duration waited = Clock::now() - start;
    if (waited < microseconds(500)) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::min<Clock::duration>(waited / 16, microseconds(2000)));
    }
  }
}

/// How many ranks of this node may run on a processor that this rank may run on.
int ranks_sharing_processors(MPI_Comm node) {
  int size = 0;
  MPI_Comm_size(node, &size);
  cpu_set_t own{};
  if (sched_getaffinity(0, sizeof own, &own) != 0) std::memset(&own, 0xFF, sizeof own);
  std::vector<cpu_set_t> all(size);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, node);
  return static_cast<int>(std::ranges::count_if(all, [&](cpu_set_t other) {
    CPU_AND(&other, &other, &own);
    return CPU_COUNT(&other) > 0;
  }));
}

enum class ErrorKind : std::uint8_t { input, interrupted, other };

Bytes pack_error(const std::exception_ptr& error, int rank) {
  const auto pack = [](ErrorKind kind, const std::string& text) {
    return MessageWriter().put(kind).put_array(text).take();
  };
  const std::string where = rank == 0 ? "" : "rank " + std::to_string(rank) + ": ";
  try {
    std::rethrow_exception(error);
  } catch (const InputError& caught) {
    return pack(ErrorKind::input, where + caught.what());
  } catch (const Interrupted& caught) {
    return pack(ErrorKind::interrupted, caught.what());
  } catch (const std::bad_alloc&) {
    return pack(ErrorKind::other, where + "out of memory");
  } catch (const std::exception& caught) {
    return pack(ErrorKind::other, where + caught.what());
  }
}

std::exception_ptr unpack_error(const Bytes& bytes) {
  MessageReader reader(bytes);
  const auto kind = reader.get<ErrorKind>();
  const auto text = reader.get_array<std::string>();
  if (kind == ErrorKind::input) return std::make_exception_ptr(InputError(text));
  if (kind == ErrorKind::interrupted) return std::make_exception_ptr(Interrupted(text));
  return std::make_exception_ptr(std::runtime_error(text));
}

}  // namespace

struct Ranks::Mpi {
  struct Send {
    Bytes bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  Mpi() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    if (provided < MPI_THREAD_FUNNELED) throw std::runtime_error("this MPI forbids threads");
  }
  ~Mpi() {
    counters.reset();
    MPI_Finalize();
  }

  std::list<Send> sends;
  std::optional<SharedCounters> counters;
};

Ranks::Ranks(const Launcher& launcher) : processors_(omp_get_num_procs()) {
  if (launcher.kind == Launcher::Kind::none) return;
  if (launcher.kind == Launcher::Kind::bare_srun) {
    throw LaunchError(
        "srun started several tasks without MPI, and each would do the whole job; use srun "
        "--mpi=pmix, "
        "or set NERODE_MPI to 1 if MPI works here or to 0 if each task has a job of its own");
  }
  mpi_ = std::make_unique<Mpi>();
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  if (size_ == 1 && launcher.size > 1) {
    throw LaunchError(
        std::to_string(launcher.size) +
        " tasks were started, but MPI finds each alone: it does not speak "
        "the launcher's protocol, as Open MPI 5 does not speak pmi2. Use srun --mpi=pmix "
        "(SLURM_MPI_TYPE=pmix for the job scripts), or this MPI's own mpirun");
  }
  // Open MPI can crash a rank that gets a message before it has left MPI_Init (open-mpi/ompi
  // 12495).
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  processors_ = std::max(1, processors_ / ranks_sharing_processors(node));
  mpi_->counters.emplace(node, rank_, size_);
  MPI_Comm_free(&node);
}

Ranks::~Ranks() = default;

// Every collective starts with the same step, so a rank that has failed can meet any of them.
std::vector<Bytes> Ranks::exchange(std::span<const std::byte> own,
                                   const std::exception_ptr& error) {
  const Bytes reason = error ? pack_error(error, rank_) : Bytes();
  if (!mpi_) {
    if (error) shared_error_ = unpack_error(reason);
    return Team::gather_alone(own);
  }
  const int announced = error ? -message_size(reason.size()) : message_size(own.size());
  std::vector<int> sizes(size_);
  mpi_->counters->renew();
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&announced, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, &request);
  wait_asleep(request);

  // From here on every rank is known to have arrived, so blocking calls do not wait long.
  const auto failed = std::ranges::find_if(sizes, [](int size) { return size < 0; });
  if (failed != sizes.end()) {
    Bytes first = reason;
    first.resize(-*failed);
    MPI_Bcast(first.data(), -*failed, MPI_BYTE, static_cast<int>(failed - sizes.begin()),
              MPI_COMM_WORLD);
    shared_error_ = unpack_error(first);
    return {};
  }
  std::vector<int> starts{0};
  for (const int size : sizes)
    starts.push_back(message_size(std::size_t{0} + starts.back() + size));
  Bytes all(starts.back());
  MPI_Allgatherv(own.data(), announced, MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE,
                 MPI_COMM_WORLD);
  std::vector<Bytes> by_rank(size_);
  for (int rank = 0; rank < size_; ++rank) {
    by_rank[rank].assign(all.begin() + starts[rank], all.begin() + starts[rank + 1]);
  }
  return by_rank;
}

std::vector<Bytes> Ranks::all_gather(std::span<const std::byte> own) {
  std::vector<Bytes> all = shared_error_ ? std::vector<Bytes>() : exchange(own, nullptr);
  if (shared_error_) std::rethrow_exception(shared_error_);
  return all;
}

Bytes Ranks::broadcast(std::span<const std::byte> own) {
  return std::move(all_gather(is_root() ? own : own.first(0)).front());
}

std::exception_ptr Ranks::finish(const std::exception_ptr& own) {
  if (!shared_error_) exchange({}, own);
  return shared_error_;
}

void Ranks::abort_others() const {
  if (size_ > 1) MPI_Abort(MPI_COMM_WORLD, 1);
}

Team Ranks::team() {
  return {rank_, size_, [this](std::span<const std::byte> own) { return all_gather(own); },
          [this](int member) { return mpi_ ? mpi_->counters->of(member) : nullptr; }};
}

void Ranks::send(int to, Bytes bytes) {
  const int size = message_size(bytes.size());
  Mpi::Send& send = mpi_->sends.emplace_back(Mpi::Send{std::move(bytes)});
  MPI_Isend(send.bytes.data(), size, MPI_BYTE, to, 0, MPI_COMM_WORLD, &send.request);
}

std::optional<Ranks::Message> Ranks::poll() {
  if (!mpi_) return std::nullopt;
  mpi_->sends.remove_if([](Mpi::Send& send) {
    int done = 0;
    MPI_Test(&send.request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  });
  int arrived = 0;
  MPI_Status status;
  // A probe may take in a message and still report none, which would cost the caller a whole nap.
  for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, Bytes(size)};
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(message.bytes.data(), size, MPI_BYTE, message.from, 0, MPI_COMM_WORLD, &request);
  wait_asleep(request);
  return message;
}

bool Ranks::sending() const { return mpi_ && !mpi_->sends.empty(); }

}  // namespace nerode
