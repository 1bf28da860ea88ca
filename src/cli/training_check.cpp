#include "cli/training_check.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cli/shared_options.hpp"
#include "formats/csv.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/core/score.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {
namespace {

std::string suspects_table(const Sample& sample, std::span<const Label> answers) {
  std::string text = "file,line,label,predicted\n";
  for (std::size_t row = 0; row < sample.size() && sample.traces() == Traces::none; ++row) {
    if (answers[row] == sample.labels()[row]) continue;
    const Origin::Place place = sample.origin().places[row];
    text += fmt::format("{},{},{},{}\n", spreadsheet_cell(sample.origin().files[place.file]),
                        place.line, spreadsheet_cell(sample.labelling().name(sample.labels()[row])),
                        spreadsheet_cell(sample.labelling().name(answers[row])));
  }
  return text;
}

}  // namespace

void check_suspects_path(const Arguments& arguments) {
  if (!arguments.has("suspects")) return;
  const std::string path = output_path(arguments, "suspects");
  if (std::filesystem::weakly_canonical(path) ==
      std::filesystem::weakly_canonical(arguments.required("output"))) {
    throw InputError("--suspects and -o name one file");
  }
  check_output(path, arguments.has("overwrite"));
}

std::vector<Fact> check_on_training_strings(const Model& model, const Sample& sample,
                                            const Method& method, const Call& call) {
  const auto suspects = call.arguments.text("suspects");
  if (model.dfa() == nullptr && !suspects) return {};
  const bool fits = method.guarantees.consistent && model.finished;
  const std::vector<Label> computed =
      fits ? std::vector<Label>() : model.answers_to(sample, {.threads = call.context.threads});
  const std::vector<Label>& answers = fits ? sample.outputs() : computed;
  if (suspects)
    write_output(*suspects, suspects_table(sample, answers), call.arguments.has("overwrite"));
  const Tally own = fits ? Tally() : score(sample, answers).strings;
  const Label usual = commonest_label(sample);
  const Tally baseline =
      sample.traces() == Traces::none
          ? Tally{static_cast<std::int64_t>(sample.count(usual)), std::ssize(sample)}
          : score(sample, std::vector(sample.outputs().size(), usual)).strings;
  return {{"training_errors", std::to_string(own.total - own.right)},
          {"majority_baseline", fmt::format("{:.6f}", baseline.share())}};
}

}  // namespace nerode::cli
