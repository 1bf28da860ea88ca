#include <fmt/format.h>

#include "cli/model_input.hpp"
#include "cli/shared_options.hpp"
#include "nerode/learn/extract.hpp"
#include "nerode/store/model_file.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {
namespace {

ExtractOptions extraction_from(const Arguments& arguments) {
  ExtractOptions options;
  options.queries =
      arguments.whole("queries", kFewestQueries, kMostQueries).value_or(options.queries);
  if (const auto lengths = arguments.text("lengths"))
    options.lengths = naming("--lengths", [&] { return StateRange::parse(*lengths); });
  options.max_states = arguments.whole("max-states", 1, 1'000'000);
  options.effort = arguments.positive("effort").value_or(options.effort);
  return options;
}

std::string difference_of(const Extraction& extraction, const Model& model,
                          const Context& context) {
  if (!extraction.difference) return "none of the queries";
  Strings one;
  one.push_back(*extraction.difference);
  const Sample sample(extraction.dfa.alphabet(), std::move(one));
  const Labelling names = model.labelling().binary() ? Labelling() : model.labelling();
  return fmt::format("'{}' (the model says {}, the automaton {})",
                     sample.alphabet().spell(sample[0]),
                     names.name(model.classify(sample, context)[0]),
                     names.name(extraction.dfa.classify(sample)[0]));
}

void run_extract_command(Call& call) {
  const Arguments& arguments = call.arguments;
  const ExtractOptions options = extraction_from(arguments);
  const std::string output = output_path(arguments);
  check_output(output, arguments.has("overwrite"));
  const Model model = load_model(arguments.operands()[0], call.context);
  check_model_format(output, method_named(kDefaultMethod),
                     Sample(model.alphabet(), {}, {}, {}, model.labelling()));
  const auto like = arguments.text("like");
  const Sample examples = like ? read_strings_for(model, *like, LabelUse::ignored, call) : Sample();

  const Extraction extraction = extract(model, examples, options, call.context);
  Model automaton = extraction.model();
  automaton.splitting = model.splitting;
  save_model(automaton, output, arguments.has("overwrite"));
  std::vector<Fact> facts = automaton.describe();
  facts.push_back({"differs_on", difference_of(extraction, model, call.context)});
  print_facts_beside(output, facts, call.context);
}

}  // namespace

Command extract_command() {
  return {
      .name = "extract",
      .summary = "Query an SVM or a net, and write a small automaton that mimics it",
      .usage = "MODEL -o AUTOMATON",
      .least_operands = 1,
      .most_operands = 1,
      .options = joined(
          {output_options("AUTOMATON", ".dot, .att or .h5; - for DOT on standard output"),
           {{"like", "FILE", "strings like those to ask about (default: an SVM's support strings)"},
            {"lengths", "A[..B]", "of the queries (default: as those strings', or else 0..15)"},
            {"queries", "N", "the most strings to ask about (default 20000)"},
            {"max-states", "N", "the most states of the automaton"},
            {"effort", "SECONDS", "the work of the searches, as one core's seconds (default 4)"},
            seed_option()},
           reading_options()}),
      .example = "nerode extract svm.h5 -o model.dot",
      .run = run_extract_command};
}

}  // namespace nerode::cli
