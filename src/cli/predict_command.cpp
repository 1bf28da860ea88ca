#include <algorithm>

#include "cli/model_input.hpp"
#include "cli/shared_options.hpp"
#include "nerode/store/model_file.hpp"

namespace nerode::cli {
namespace {

void run_predict_command(Call& call) {
  const Model model = load_model(call.arguments.operands()[0], call.context);
  const Sample sample =
      read_strings_for(model, call.arguments.operands()[1], LabelUse::ignored, call);
  const std::vector<Label> answers = model.classify(sample, call.context);
  std::string text(2 * answers.size(), '\n');
  for (std::size_t row = 0; row < answers.size(); ++row) {
    text[2 * row] = answers[row] == Label::positive ? '1' : '0';
  }
  print(text);
}

}  // namespace

Command predict_command() {
  std::vector<Option> options = reading_options();
  // A vote drops rows, and the answers would no longer line up with the file.
  std::erase_if(options, [](const Option& option) { return option.name == "majority-vote"; });
  return {.name = "predict",
          .summary = "Print 1 or 0 for each string of a file, in order",
          .usage = "MODEL FILE",
          .least_operands = 2,
          .most_operands = 2,
          .options = options,
          .example = "nerode predict model.dot test.txt > answers.txt",
          .run = run_predict_command};
}

}  // namespace nerode::cli
