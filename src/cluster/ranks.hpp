#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <span>

#include "cluster/launcher.hpp"
#include "nerode/core/error.hpp"
#include "nerode/core/team.hpp"

namespace nerode {

/// The launcher's processes cannot work together. Each of them finds this out by itself.
class LaunchError : public InputError {
 public:
  using InputError::InputError;
};

/// The processes of one launch, or this process alone. It and its SharedCounters are the only code
/// that calls MPI. Use it from the main thread. No call spins while it waits.
///
/// Errors are collective: a rank that fails passes its error to `finish`, and every other rank
/// throws that error from its next all_gather or finish. So one rank's failure never hangs the
/// rest.
class Ranks {
 public:
  /// Starts MPI only under a launcher: alone it takes half a second, and may fail.
  explicit Ranks(const Launcher& launcher = Launcher::find());
  ~Ranks();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }
  /// The processors that this rank may use, divided among the ranks that share them.
  [[nodiscard]] int processors() const { return processors_; }

  /// Collective. Every rank's bytes, by rank.
  std::vector<Bytes> all_gather(std::span<const std::byte> own);
  /// Collective. The root's bytes.
  Bytes broadcast(std::span<const std::byte> own);
  /// Collective, and the last call. Returns the error of the lowest rank that has one.
  std::exception_ptr finish(const std::exception_ptr& own);
  /// Ends all ranks at once with exit code 1. Does nothing if this rank is alone.
  void abort_others() const;
  Team team();

  struct Message {
    int from = 0;
    Bytes bytes;
  };
  /// Returns at once. Messages between two ranks arrive in order.
  void send(int to, Bytes bytes);
  /// A message that has arrived, if any. Also moves sends along.
  std::optional<Message> poll();
  [[nodiscard]] bool sending() const;

 private:
  struct Mpi;
  std::vector<Bytes> exchange(std::span<const std::byte> own, const std::exception_ptr& error);

  std::unique_ptr<Mpi> mpi_;
  int rank_ = 0;
  int size_ = 1;
  int processors_ = 1;
  std::exception_ptr shared_error_;
};

}  // namespace nerode
