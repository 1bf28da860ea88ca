#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/model_input.hpp"
#include "cli/shared_options.hpp"
#include "nerode/store/model_file.hpp"

namespace nerode::cli {
namespace {

constexpr std::size_t kPrintedAtOnce = std::size_t{1} << 20;

/// With several classes, the score of the answer.
void print_scores(const std::vector<double>& scores, std::size_t strings) {
  const std::size_t each = scores.size() / strings;
  std::string text;
  for (std::size_t first = 0; first < scores.size(); first += each) {
    fmt::format_to(std::back_inserter(text), "{:.10g}\n",
                   std::ranges::max(std::span(scores).subspan(first, each)));
    if (text.size() > kPrintedAtOnce) print(std::exchange(text, {}));
  }
  print(text);
}

void run_predict_command(Call& call) {
  const Model model = load_model(call.arguments.operands()[0], call.context);
  const Sample sample =
      read_strings_for(model, call.arguments.operands()[1], LabelUse::ignored, call);
  if (call.arguments.has("scores"))
    return print_scores(model.scores(sample, call.context), sample.size());
  const Traces traces = model.labelling().traces();
  const std::vector<Label> answers = traces == Traces::none ? model.classify(sample, call.context)
                                                            : model.dfa()->outputs(sample, traces);
  const Labelling names = model.labelling().binary() ? Labelling() : model.labelling();
  std::string text;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const std::span<const Label> labels = outputs_of(answers, row, sample.strings(), traces);
    for (const Label label : labels) text.append(names.name(label)) += ' ';
    if (!labels.empty()) text.pop_back();
    text += '\n';
    if (text.size() > kPrintedAtOnce) print(std::exchange(text, {}));
  }
  print(text);
}

}  // namespace

Command predict_command() {
  std::vector<Option> options = reading_options();
  // A vote drops rows, and the answers would no longer line up with the file.
  std::erase_if(options, [](const Option& option) { return option.name == "majority-vote"; });
  options.insert(
      options.begin(),
      {"scores", "", "print log odds, decision values, or the log probabilities of runs"});
  return {.name = "predict",
          .summary = "Print 1 or 0, the class or the outputs for each string of a file",
          .usage = "MODEL FILE",
          .least_operands = 2,
          .most_operands = 2,
          .options = options,
          .example = "nerode predict model.dot test.txt > answers.txt",
          .run = run_predict_command};
}

}  // namespace nerode::cli
