#include "cli/command.hpp"

namespace nerode::cli {

std::vector<Command> commands() {
  return {gram_command(),  sweep_command(),    report_command(),
          learn_command(), extract_command(),  predict_command(),
          score_command(), generate_command(), export_command()};
}

}  // namespace nerode::cli
