#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/model_input.hpp"
#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/formats/read_sample.hpp"
#include "nerode/store/model_file.hpp"
#include "store/output_file.hpp"
#include "workflow/share_sample.hpp"

namespace nerode::cli {
namespace {

bool takes_option(const Method& method, std::string_view name) {
  return std::ranges::count(method.options, name) > 0;
}

void refuse_foreign_options(const Arguments& arguments, const Method& method) {
  for (const MethodOption& option : method_options()) {
    if (arguments.has(std::string(option.name)) && !takes_option(method, option.name)) {
      throw InputError(fmt::format("--{} does not apply to --method {}", option.name, method.name));
    }
  }
}

std::vector<Fact> training_facts(const Sample& sample, const Method& method,
                                 const MethodOptions& options, const Context& context) {
  std::vector<Fact> facts = {{"training_file", sample.origin().files.front()},
                             {"training_strings", std::to_string(sample.size())},
                             {"training_positives", std::to_string(sample.count(Label::positive))}};
  if (!method.guarantees.seedless) facts.push_back({"seed", std::to_string(context.seed)});
  std::string settings;
  for (const MethodOption& option : method_options()) {
    if (takes_option(method, option.name))
      settings += fmt::format(" {}={}", option.name, option.show(options));
  }
  if (!settings.empty()) facts.push_back({"options", settings.substr(1)});
  return facts;
}

/// Shows how the file was understood.
void print_reading(const Sample& sample, std::vector<Fact> facts) {
  facts.push_back({"symbols", std::to_string(sample.alphabet().size())});
  facts.push_back({"longest_string", std::to_string(sample.strings().max_length())});
  const Word first = sample[0].first(std::min<std::size_t>(sample[0].size(), 60));
  facts.push_back({"first_string",
                   fmt::format("{} ({}, {} symbols, {})", sample.alphabet().spell(first),
                               sample.where(0), sample[0].size(),
                               sample.labels()[0] == Label::positive ? "positive" : "negative")});
  print_facts(facts);
}

Model learn_until_signalled(const Method& method, const Sample& sample,
                            const MethodOptions& options, const Context& context) {
  try {
    return learn(method, sample, options, context);
  } catch (const Interrupted&) {
    throw std::runtime_error("stopped by a signal before there was a model to write");
  }
}

void run_learn_command(Call& call) {
  const Arguments& arguments = call.arguments;
  const Method& method =
      method_named(arguments.text("method").value_or(std::string(kDefaultMethod)));
  refuse_foreign_options(arguments, method);
  const MethodOptions options = learning_from(arguments);
  const double time_limit = arguments.positive("time-limit").value_or(kNoTimeLimit);
  const std::string output = output_path(arguments);
  const bool together = method.uses_team && call.ranks.size() > 1 && !arguments.has("dry-run");
  if (!together) call.context.team = {};

  Sample sample;
  if (call.ranks.is_root()) {
    check_output(output, arguments.has("overwrite"));
    sample = training_strings(
        read_sample(arguments.operands()[0], reading_from(arguments), call.context), call.context);
    check_model_format(output, method, sample.alphabet());
  }
  stop_on_signals(call.context);
  if (!together && !call.ranks.is_root()) return;
  const std::vector<Fact> training = call.ranks.is_root()
                                         ? training_facts(sample, method, options, call.context)
                                         : std::vector<Fact>();
  if (arguments.has("dry-run")) return print_reading(sample, training);
  if (together) sample = share_sample(std::move(sample), call.ranks);

  const Clock::time_point start = Clock::now();
  Model model = learn_until_signalled(method, sample, options, call.context.limited_to(time_limit));
  if (!call.ranks.is_root()) return;
  const double seconds = seconds_since(start);
  model.facts.insert(model.facts.end(), training.begin(), training.end());
  save_model(model, output, arguments.has("overwrite"));
  std::vector<Fact> facts = model.describe();
  facts.push_back({"seconds", fmt::format("{:.3f}", seconds)});
  print_facts(facts);
  if (call.context.stop_requested() && std::ranges::count(facts, Fact{"finished", "no"}) > 0) {
    throw Interrupted(fmt::format("stopped by a signal; {} holds the best model so far", output));
  }
}

std::string method_help() {
  std::string help = fmt::format("one of these (default {}):", kDefaultMethod);
  for (const Method& method : methods())
    help += fmt::format("\n{}: {}", method.name, method.summary);
  return help;
}

}  // namespace

Command learn_command() {
  return {.name = "learn",
          .summary = "Learn an automaton, a net or an SVM from labelled strings",
          .usage = "FILE -o MODEL",
          .least_operands = 1,
          .most_operands = 1,
          .options =
              joined({output_options("MODEL", ".dot or .att for an automaton, .h5 for any model"),
                      {{"method", "M", method_help()},
                       {"time-limit", "SECONDS", "stop then, with the best model so far"},
                       seed_option(),
                       {"dry-run", "", "say how the file is read, and learn nothing"}},
                      reading_options(),
                      learning_options()}),
          .example = "nerode learn train.csv -o model.dot",
          .on_all_ranks = true,
          .run = run_learn_command};
}

}  // namespace nerode::cli
