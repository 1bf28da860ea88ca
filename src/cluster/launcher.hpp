#pragma once

namespace nerode {

/// How this process was started, as far as its environment tells. Every child of a rank inherits
/// that, so it proves less than it seems to.
struct Launcher {
  enum class Kind {
    none,      ///< Alone: by itself, as a step of one task, or in an interactive shell.
    mpi,       ///< One of several that can start MPI together.
    bare_srun  ///< One of several tasks with no MPI.
  };

  static Launcher find();

  Kind kind = Kind::none;
  int rank = 0;  ///< The others leave a command that needs no MPI to rank 0.
  int size = 1;  ///< 0 if the launcher does not say.
};

}  // namespace nerode
