#include <fmt/format.h>

#include "cli/model_input.hpp"
#include "cli/shared_options.hpp"
#include "nerode/benchmark/evaluate.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/report/facts.hpp"
#include "nerode/store/model_file.hpp"

namespace nerode::cli {
namespace {

void run_score_command(Call& call) {
  const Model model = load_model(call.arguments.operands()[0], call.context);
  const std::string& path = call.arguments.operands()[1];
  const auto max_length = call.arguments.whole("max-length", 0, 10000);
  if (is_automaton_path(path) || path.ends_with(".h5")) {
    const Model target = load_model(path, call.context);
    if (target.dfa() == nullptr)
      throw InputError(fmt::format("{} is no automaton, so it cannot be a target", path));
    return print_facts(facts_of(evaluate(model, *target.dfa(), max_length, call.context)));
  }
  if (max_length)
    throw InputError("--max-length applies to a target automaton, not to a file of strings");
  const Sample test =
      labelled_strings(read_strings_for(model, path, LabelUse::needed, call), call.context);
  print_facts(facts_of(naming(path, [&] { return evaluate(model, test, call.context); })));
}

}  // namespace

Command score_command() {
  return {
      .name = "score",
      .summary =
          "Measure a model on labelled strings or traces, or compare it with a target automaton",
      .usage = "MODEL FILE",
      .least_operands = 2,
      .most_operands = 2,
      .options = joined({{{"max-length", "N",
                           "against a .dot or .att target: test all strings up to this length"}},
                         reading_options()}),
      .example = "nerode score model.dot test.csv",
      .run = run_score_command};
}

}  // namespace nerode::cli
