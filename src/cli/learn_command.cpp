#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/model_input.hpp"
#include "cli/model_keeper.hpp"
#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "cli/training_check.hpp"
#include "core/teamwork.hpp"
#include "formats/listed_automaton.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/core/random.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/formats/read_sample.hpp"
#include "nerode/store/model_file.hpp"
#include "store/output_file.hpp"
#include "workflow/share_sample.hpp"

namespace nerode::cli {
namespace {

bool takes_option(const Method& method, std::string_view name) {
  return std::ranges::contains(method.options, name);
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
                             {"training_strings", std::to_string(sample.size())}};
  if (sample.labelling().binary())
    facts.push_back({"training_positives", std::to_string(sample.count(Label::positive))});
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
  const Labelling& labelling = sample.labelling();
  if (!labelling.binary())
    facts.push_back({labelling.traces() == Traces::none ? "classes" : "outputs",
                     std::to_string(labelling.size())});
  const std::string_view label = labelling != Labelling() ? labelling.name(sample.labels()[0])
                                 : sample.labels()[0] == Label::positive ? "positive"
                                                                         : "negative";
  const Word first = sample[0].first(std::min<std::size_t>(sample[0].size(), 60));
  facts.push_back(
      {"first_string", fmt::format("{} ({}, {} symbols, {})", sample.alphabet().spell(first),
                                   sample.where(0), sample[0].size(), label)});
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

/// A launcher's signal may reach another rank first. Every rank calls this once it has learned.
bool any_rank_was_signalled(const Context& context) {
  return anyone(context.team, context.stop_requested());
}

const Method& method_from(const Arguments& arguments) {
  return method_named(arguments.text("method").value_or(std::string(kDefaultMethod)));
}

/// Every rank goes on from the automaton that rank 0 found on disk.
MethodOptions resumed(MethodOptions options, const std::string& kept, const Sample& sample,
                      Call& call) {
  const Bytes text = call.ranks.broadcast(std::as_bytes(std::span(kept)));
  if (text.empty()) return options;
  const std::string shared(reinterpret_cast<const char*>(text.data()), text.size());
  Dfa start = parse_dot(Text("the unfinished model", shared)).dfa;
  if (start.alphabet() != sample.alphabet() || start.labelling() != sample.labelling())
    return options;
  options.posterior.spent = ModelKeeper::effort_in(shared);
  call.context.inform(fmt::format("resuming from an automaton of {} states, after an effort of {}",
                                  start.states(), options.posterior.spent));
  options.posterior.start = start.completed(start.alphabet());
  return options;
}

std::uint64_t job_of(const Method& method, const Sample& sample, const MethodOptions& options,
                     std::uint64_t seed) {
  return hash_text(
      fmt::format("{} {} {}", method.name, seed, options.posterior.max_states.value_or(0)),
      sample.fingerprint());
}

void learn_and_save(const Method& method, const Sample& sample, MethodOptions options,
                    const std::string& output, Call& call) {
  const bool overwrite = call.arguments.has("overwrite");
  const bool resumes = method.resumes && sample.traces() == Traces::none;
  const std::vector<Fact> training = training_facts(sample, method, options, call.context);
  ModelKeeper keeper(output, overwrite,
                     {.method = std::string(method.name),
                      .facts = training,
                      .splitting = sample.origin().splitting},
                     resumes ? job_of(method, sample, options, call.context.seed) : 0);
  options = resumed(std::move(options), resumes ? keeper.take_over_kept() : "", sample, call);
  Context context = call.context;
  context.keep_best = [&](const Dfa& dfa) { keeper.keep(dfa); };
  context.count_effort = [&](double effort) { keeper.count_effort(effort); };
  context.stop_requested = [&] {
    const bool signalled = call.context.stop_requested();
    if (signalled) keeper.save_kept();
    return signalled;
  };

  const Clock::time_point start = Clock::now();
  Model model = learn_until_signalled(method, sample, options, context);
  const double seconds = seconds_since(start);
  const bool stopped = any_rank_was_signalled(call.context) && !model.finished;
  model.facts.append_range(training);
  keeper.save(model, resumes && stopped);
  const std::vector<Fact> checks = check_on_training_strings(model, sample, method, call);
  std::vector<Fact> facts = model.describe();
  facts.append_range(checks);
  facts.push_back({"seconds", fmt::format("{:.3f}", seconds)});
  print_facts_beside(output, facts, context);
  if (stopped) {
    throw Interrupted(fmt::format("stopped by a signal; {} holds the best model so far", output));
  }
}

void run_learn_command(Call& call) {
  const Arguments& arguments = call.arguments;
  const Method& method = method_from(arguments);
  refuse_foreign_options(arguments, method);
  const MethodOptions options = learning_from(arguments);
  const double time_limit = arguments.positive("time-limit").value_or(kNoTimeLimit);
  const std::string output = output_path(arguments);

  Sample sample;
  if (call.ranks.is_root()) {
    check_output(output, arguments.has("overwrite"));
    check_suspects_path(arguments);
    sample = read_sample(arguments.operands()[0], reading_from(arguments), call.context);
    if (arguments.has("all-positive")) sample = as_all_positive(sample);
    sample = method.takes_positives_alone && all_positive(sample)
                 ? labelled_strings(std::move(sample), call.context)
                 : training_strings(std::move(sample), call.context);
    naming(sample.origin().files.front(), [&] { method.check(sample.labelling()); });
    check_model_format(output, method, sample);
  }
  if (arguments.has("dry-run"))
    return print_reading(sample, training_facts(sample, method, options, call.context));
  stop_on_signals(call.context);
  sample = share_sample(std::move(sample), call.ranks);
  call.context = call.context.limited_to(time_limit);
  if (call.ranks.is_root()) {
    learn_and_save(method, sample, options, output, call);
  } else {
    learn_until_signalled(method, sample, resumed(options, "", sample, call), call.context);
    any_rank_was_signalled(call.context);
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
  return {
      .name = "learn",
      .summary = "Learn an automaton, a net or an SVM from labelled strings or traces",
      .usage = "FILE -o MODEL",
      .least_operands = 1,
      .most_operands = 1,
      .options = joined(
          {output_options(
               "MODEL",
               ".dot or .att for an automaton, .h5 for any model; - for DOT on standard output"),
           {{"method", "M", method_help()},
            {"time-limit", "SECONDS", "stop then, with the best model so far"},
            {"all-positive", "", "the strings are all runs of a system, and need no labels"},
            {"suspects", "FILE", "list the lines whose labels the model overrules, as CSV"},
            seed_option(),
            {"dry-run", "", "say how the file is read, and learn nothing"}},
           reading_options(),
           learning_options()}),
      .example = "nerode learn train.csv -o model.dot",
      .uses_ranks =
          [](const Arguments& arguments) {
            return method_from(arguments).uses_team && !arguments.has("dry-run");
          },
      .run = run_learn_command};
}

}  // namespace nerode::cli
