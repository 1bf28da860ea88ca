#include "cli/command.hpp"

namespace nerode::cli {

std::vector<Command> commands() { return {gram_command(), sweep_command()}; }

}  // namespace nerode::cli
