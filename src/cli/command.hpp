#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cluster/ranks.hpp"

namespace nerode::cli {

/// One run of a command.
struct Call {
  const Arguments& arguments;
  Ranks& ranks;
  Console& console;
  /// With --seed, --threads, the ranks as its team, and notes going to the console.
  Context context;
};

/// A command parses, calls and prints. It throws to fail: see `main` for the exit codes.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view usage;  ///< What follows the name.
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::vector<Option> options = {};  ///< Besides --help, --quiet, --threads and --vector-target.
  std::string_view example;
  /// Otherwise only the root runs it, and MPI is not started.
  bool (*uses_ranks)(const Arguments& arguments) = [](const Arguments&) { return false; };
  void (*run)(Call& call) = nullptr;
};

std::vector<Command> commands();

Command gram_command();
Command sweep_command();
Command report_command();
Command learn_command();
Command extract_command();
Command predict_command();
Command score_command();
Command generate_command();
Command export_command();

}  // namespace nerode::cli
