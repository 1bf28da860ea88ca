#include "cluster/launcher.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>

#include "core/parse_number.hpp"

namespace nerode {
namespace {

/// The number in the first of the variables that is set.
std::optional<int> number_from(std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    if (const char* text = std::getenv(variable)) return parse_number<int>(text).value_or(0);
  }
  return std::nullopt;
}

/// Whether the task is the shell of `srun --pty`, and this process its child. A later srun from
/// that shell inherits SLURM_PTY_PORT too, but gives its tasks pipes in place of a terminal.
bool in_interactive_step() {
  if (!number_from({"SLURM_PTY_PORT"})) return false;
  const std::optional<int> task = number_from({"SLURM_TASK_PID"});
  std::error_code unreadable;
  return !task || (task != getpid() && std::filesystem::is_character_file(
                                           "/proc/" + std::to_string(*task) + "/fd/2", unreadable));
}

}  // namespace

Launcher Launcher::find() {
  const std::optional<int> wanted = number_from({"NERODE_MPI"});
  if (wanted == 0) return {};
  const int rank =
      number_from({"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID"}).value_or(0);
  const bool by_mpirun = number_from({"OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS"}).has_value();
  if (!by_mpirun && in_interactive_step()) return {Kind::none, rank};
  const std::optional<int> size =
      number_from({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
  if (size == 1) return {};
  if (by_mpirun || wanted || number_from({"PMIX_RANK", "PMI_RANK"}))
    return {Kind::mpi, rank, size.value_or(0)};
  return size ? Launcher{Kind::bare_srun, rank, *size} : Launcher{};
}

}  // namespace nerode
