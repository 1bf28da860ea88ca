#include <fmt/format.h>

#include "cli/long_job.hpp"
#include "cli/shared_options.hpp"
#include "nerode/formats/read_sample.hpp"
#include "workflow/gram_workflow.hpp"
#include "workflow/share_sample.hpp"

namespace nerode::cli {
namespace {

KernelSpec kernel_from(const Arguments& arguments) {
  if (arguments.has("dfas") && arguments.has("epsilon")) {
    throw InputError("--dfas and --epsilon both set the number of DFAs; give one of them");
  }
  KernelSpec spec;
  if (const auto states = arguments.text("states")) spec.states = StateRange::parse(*states);
  if (const auto name = arguments.text("estimator")) spec.estimator = estimator_named(*name);
  spec.dfas = arguments.whole("dfas", 1, kMaxDfas);
  spec.epsilon = arguments.positive("epsilon").value_or(spec.epsilon);
  spec.alpha = arguments.positive("alpha").value_or(spec.alpha);
  spec.log = arguments.has("log");
  spec.alphabet_size = arguments.whole("alphabet-size", 1, kMaxSymbols);
  spec.check();
  return spec;
}

/// The columns' file is the training file, so it decides how both are split into symbols.
void read_gram_inputs(const Call& call, GramRequest& request) {
  ReadOptions reading = reading_from(call.arguments);
  if (const auto path = call.arguments.text("against")) {
    request.against = read_sample(*path, options_for_second_file(reading, {}), call.context);
    reading.expected_alphabet = request.against->alphabet();
  }
  request.input = read_sample(call.arguments.operands()[0], reading, call.context);
  if (!request.against) return;
  const Alphabet& known = request.against->alphabet();
  const std::size_t unseen = known.united_with(request.input.alphabet()).size() - known.size();
  if (unseen > 0 && !request.spec.states && !request.spec.alphabet_size) {
    call.context.note(fmt::format(
        "symbols that {} lacks: {}. Sizes are weighted for its {} symbols, as in its own matrix; "
        "--alphabet-size changes that",
        call.arguments.required("against"), unseen, known.size()));
  }
}

void run_gram_command(Call& call) {
  GramRequest request;
  request.spec = kernel_from(call.arguments);
  if (request.spec.log || call.arguments.has("double")) request.precision = Precision::float64;
  check_job_output(call);
  if (call.ranks.is_root()) read_gram_inputs(call, request);
  request.input = share_sample(std::move(request.input), call.ranks);
  if (call.arguments.has("against")) {
    request.against = share_sample(std::move(request.against).value_or(Sample()), call.ranks);
  }
  run_or_forecast(
      call, [&](const Setting& setting) { run_gram(request, setting); },
      [&](const Setting& setting) { return forecast_gram(request, setting); });
}

}  // namespace

Command gram_command() {
  return {.name = "gram",
          .summary = "Estimate the Gram matrix of a file of strings under the universal kernel",
          .usage = "FILE -o OUT.h5",
          .least_operands = 1,
          .most_operands = 1,
          .options = joined(
              {output_options("OUT.h5", "where the matrix goes; the same command resumes it"),
               {{"against", "FILE", "take the columns from this file: test x train"},
                {"states", "A[..B]", "P_n for one size n, or its mean over a range of sizes"},
                {"estimator", "NAME", "collision (default), acceptance or exact"},
                {"dfas", "M", "DFAs for each size, in place of --epsilon"},
                {"epsilon", "E", "relative error of an entry (default 0.01)"},
                {"alpha", "A", "chance that an entry exceeds that error (default 0.05)"},
                {"log", "", "ln K, unnormalised, as float64"},
                {"double", "", "store float64"},
                {"alphabet-size", "N",
                 "symbols in the weights of sizes (default: the columns' file's)"},
                seed_option(),
                dry_run_option()},
               reading_options()}),
          .example = "mpirun nerode gram train.txt --states 2..8 -o train.h5",
          .on_all_ranks = true,
          .run = run_gram_command};
}

}  // namespace nerode::cli
