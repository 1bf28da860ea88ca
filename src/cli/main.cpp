#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <optional>
#include <thread>

#include "cli/command.hpp"
#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "formats/text.hpp"
#include "nerode/core/version.hpp"
#include "simd/target.hpp"

namespace nerode::cli {
namespace {

enum ExitCode { kDone = 0, kFailed = 1, kBadInput = 2, kStopped = 75 };

std::vector<Option> all_options(const Command& command) {
  return joined({command.options,
                 {{"threads", "T", "threads for each rank (default: its share of the processors)"},
                  {"vector-target", "NAME", "an instruction set other than the best, such as AVX2"},
                  {"quiet,q", "", "no progress or notes"},
                  {"help,h", "", "this text"}}});
}

std::string program_help() {
  std::string text = "Nerode learns regular languages.\n\nUsage: nerode COMMAND [options]\n\n";
  for (const Command& command : commands()) {
    text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return text + "\nEach has --help with an example, and runs with or without mpirun or srun.\n";
}

std::string command_help(const Command& command) {
  return fmt::format("{}.\n\nUsage: nerode {} {} [options]\n\n{}\nExample:\n  {}\n",
                     command.summary, command.name, command.usage, describe(all_options(command)),
                     command.example);
}

int threads_from(const Call& call) {
  constexpr int kMostThreads = 4096;
  const char* variable = std::getenv("OMP_NUM_THREADS");
  // It may list a number for each level of nesting.
  std::string_view levels = variable == nullptr ? "" : variable;
  const int preset = parse_number<int>(take_token(levels, ",")).value_or(0);
  const int usual = preset > 0 && preset <= kMostThreads ? preset : call.ranks.processors();
  const int threads =
      static_cast<int>(call.arguments.whole("threads", 1, kMostThreads).value_or(usual));
  if (threads > call.ranks.processors() && std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr) {
    call.console.note(
        fmt::format("{} threads share {} processor(s); see mpirun's --bind-to and --map-by",
                    threads, call.ranks.processors()));
  }
  return threads;
}

/// One process of a launch. Its ranks are started only once the command is known to use them.
struct Process {
  Launcher launcher = Launcher::find();
  std::optional<Ranks> ranks = {};

  /// Without MPI, rank 0 speaks and works for all. Tasks that never had MPI are each on their own.
  [[nodiscard]] bool stands_by() const {
    return launcher.rank > 0 && launcher.kind != Launcher::Kind::bare_srun;
  }
  void print_once(std::string_view text) const { print(stands_by() ? "" : text); }
};

void run_command(const Command& command, const std::vector<std::string>& words, Process& process) {
  const Arguments arguments(all_options(command), words);
  if (arguments.has("help")) return process.print_once(command_help(command));
  const std::size_t operands = arguments.operands().size();
  if (operands < command.least_operands || operands > command.most_operands) {
    throw InputError(fmt::format(
        "{}. Usage: nerode {} {} [options]",
        operands < command.least_operands
            ? "a file is missing"
            : fmt::format("unexpected '{}'", arguments.operands()[command.most_operands]),
        command.name, command.usage));
  }
  const bool together =
      command.uses_ranks(arguments) && process.launcher.kind != Launcher::Kind::none;
  if (!together && process.stands_by()) return;
  // A task that refuses the launch gets the slower ones terminated, and their signal would hide its
  // exit code. After a refusal the signal is never delivered.
  hold_termination(true);
  Ranks& ranks = process.ranks.emplace(together ? process.launcher : Launcher());
  hold_termination(false);
  if (const auto target = arguments.text("vector-target")) simd::use_target(*target);

  Console console(arguments.has("quiet") || !ranks.is_root());
  Call call{arguments, ranks, console, {}};
  call.context.seed =
      arguments.whole("seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(kDefaultSeed);
  call.context.threads = threads_from(call);
  call.context.note = call.context.inform = [&](std::string_view line) { console.note(line); };
  call.context.team = ranks.team();
  command.run(call);
}

void dispatch(const std::vector<std::string>& words, Process& process) {
  if (words.empty()) throw InputError("which command?\n\n" + program_help());
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help") {
    return process.print_once(program_help());
  }
  if (name == "--version") return process.print_once(fmt::format("nerode {}\n", version()));
  const std::vector<Command> all = commands();
  const auto command = std::ranges::find(all, name, &Command::name);
  if (command == all.end()) {
    throw InputError(fmt::format("unknown command '{}'\n\n{}", name, program_help()));
  }
  run_command(*command, {words.begin() + 1, words.end()}, process);
}

int exit_code(const std::exception_ptr& error, bool say_why) {
  const auto ending = [&](const std::exception& caught, ExitCode code) {
    if (say_why)
      std::fprintf(stderr, "nerode: %s\n", valid_utf8(with_flags(caught.what())).c_str());
    return code;
  };
  try {
    if (error) std::rethrow_exception(error);
    return kDone;
  } catch (const InputError& caught) {
    return ending(caught, kBadInput);
  } catch (const Interrupted& caught) {
    return ending(caught, kStopped);
  } catch (const std::exception& caught) {
    return ending(caught, kFailed);
  }
}

int run(const std::vector<std::string>& words) {
  Process process;
  std::exception_ptr error;
  bool refused_launch = false;
  try {
    dispatch(words, process);
  } catch (const LaunchError&) {
    error = std::current_exception();
    refused_launch = true;
  } catch (...) {
    error = std::current_exception();
  }
  if (process.ranks) error = process.ranks->finish(error);
  // A launcher answers the first bad exit with SIGTERM to the rest, and would report that signal.
  std::signal(SIGTERM, SIG_IGN);
  if (process.ranks) return exit_code(error, process.ranks->is_root());
  if (!refused_launch) return process.stands_by() ? kDone : exit_code(error, true);
  const int code = exit_code(error, process.launcher.rank == 0);
  std::this_thread::sleep_for(std::chrono::seconds(1));  // Lets the other tasks start.
  return code;
}

}  // namespace
}  // namespace nerode::cli

int main(int argc, char** argv) try {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size limit then fails like any other.
  // It would turn HDF5's own locks on, and a running job would then keep its readers out.
  unsetenv("HDF5_USE_FILE_LOCKING");
  return nerode::cli::run({argv + 1, argv + argc});
} catch (...) {
  return nerode::cli::exit_code(std::current_exception(), true);
}
