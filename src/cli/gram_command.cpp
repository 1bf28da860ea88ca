#include <fmt/format.h>

#include <filesystem>

#include "cli/long_job.hpp"
#include "cli/shared_options.hpp"
#include "cluster/message.hpp"
#include "nerode/formats/read_sample.hpp"
#include "store/gram_reader.hpp"
#include "workflow/gram_workflow.hpp"
#include "workflow/share_sample.hpp"

namespace nerode::cli {
namespace {

KernelSpec kernel_from(const Arguments& arguments) {
  if (arguments.has("dfas") && arguments.has("epsilon")) {
    throw InputError("--dfas and --epsilon both set the number of DFAs; give one of them");
  }
  KernelSpec spec;
  if (const auto states = arguments.text("states")) {
    spec.states = naming("--states", [&] { return StateRange::parse(*states); });
  }
  if (const auto name = arguments.text("estimator")) spec.estimator = estimator_named(*name);
  if (const auto name = arguments.text("prior")) spec.use(prior_named(*name));
  spec.dfas = arguments.whole("dfas", 1, kMaxDfas);
  spec.epsilon = arguments.positive("epsilon").value_or(spec.epsilon);
  spec.alpha = arguments.positive("alpha").value_or(spec.alpha);
  spec.log = arguments.has("log");
  spec.alphabet_size = arguments.whole("alphabet-size", 1, kMaxSymbols);
  spec.check();
  return spec;
}

/// All that decides an entry but its strings.
struct KernelChoice {
  KernelSpec spec;
  std::uint64_t seed = 0;
  Precision precision = Precision::float32;
};

/// New rows must be of the same kernel as the matrix that they go with.
KernelChoice kernel_of(const GramReader& gram, const KernelChoice& given,
                       const Arguments& arguments) {
  KernelChoice stored{gram.kernel(), gram.file().get<std::uint64_t>("seed"),
                      gram.double_precision() ? Precision::float64 : Precision::float32};
  const bool same_dfas =
      stored.spec.estimator == Estimator::exact ||
      KernelSpec{{}, stored.spec.estimator, given.spec.dfas, given.spec.epsilon, given.spec.alpha}
              .dfas_per_size() == stored.spec.dfas_per_size();
  const std::initializer_list<std::pair<const char*, bool>> agreements = {
      {"states", given.spec.states == stored.spec.states},
      {"prior", given.spec.prior == stored.spec.prior},
      {"estimator", given.spec.estimator == stored.spec.estimator},
      {"dfas", same_dfas},
      {"epsilon", same_dfas},
      {"alpha", given.spec.alpha == stored.spec.alpha},
      {"log", stored.spec.log},
      {"double", gram.double_precision()},
      {"alphabet-size", given.spec.alphabet_size == stored.spec.alphabet_size},
      {"seed", given.seed == stored.seed}};
  for (const auto& [option, agrees] : agreements) {
    if (agrees || !arguments.has(option)) continue;
    throw InputError(fmt::format("--{} differs from that of {}; leave it out to take the same",
                                 option, gram.file().path()));
  }
  return stored;
}

void require_as_start(const Sample& old, const Sample& input, const std::string& output) {
  const auto text_in = [](const Sample& sample) {
    return [&](Symbol symbol) -> const std::string& { return sample.alphabet().text(symbol); };
  };
  for (std::size_t row = 0; row < std::min(old.size(), input.size()); ++row) {
    if (std::ranges::equal(old[row], input[row], {}, text_in(old), text_in(input))) continue;
    throw InputError(fmt::format(
        "{}: this is not string {} of {}; --extend needs a file that starts with its strings",
        input.where(row), row + 1, output));
  }
  if (input.size() < old.size()) {
    throw InputError(
        fmt::format("--extend needs a file that starts with all {} strings of {}, and this has {}",
                    old.size(), output, input.size()));
  }
}

/// The result must equal that of one run from nothing.
void plan_extension(const Call& call, GramRequest& request, KernelChoice& kernel) {
  const GramReader gram(call.arguments.required("output"));
  const Sample old = gram.sample();
  require_as_start(old, request.input, gram.file().path());
  if (gram.share_done() < 1) throw InputError(gram.file().path() + " is unfinished");
  kernel = kernel_of(gram, kernel, call.arguments);
  if (request.input.size() == old.size()) return;
  request.known = old.size();
  request.known_fingerprint = old.fingerprint();
  const std::size_t before = old.alphabet().size();
  const std::size_t now = request.input.alphabet().size();
  if (call.arguments.has("alphabet-size") || kernel.spec.alphabet_size != std::max(before, 1UZ) ||
      now == before)
    return;
  if (!kernel.spec.states || kernel.spec.prior != Prior::uniform) {
    throw InputError(fmt::format(
        "the strings now have {0} symbols, and every entry of {1} was made for {2}. Pass "
        "--alphabet-size {2} to keep that kernel, or --overwrite in place of --extend",
        now, gram.file().path(), *kernel.spec.alphabet_size));
  }
  kernel.spec.alphabet_size.reset();
}

void read_gram_inputs(const Call& call, GramRequest& request, KernelChoice& kernel) {
  ReadOptions reading = reading_from(call.arguments);
  reading.label_use = LabelUse::copied;
  const std::string& rows = call.arguments.operands()[0];
  const auto columns = call.arguments.text("against");
  if (columns && !h5::is_hdf5(*columns)) {
    RowsAndColumns both = read_rows_and_columns(rows, *columns, reading, call.context);
    request.input = std::move(both.rows);
    request.against = std::move(both.columns);
  } else {
    if (columns) {
      const GramReader gram(*columns);
      request.against = gram.sample();
      kernel = kernel_of(gram, kernel, call.arguments);
      reading.expected = expected_by(*request.against, *columns);
    }
    const std::string path = take_second_file(take_read_options(rows, reading), reading);
    request.input = read_sample(path, reading, call.context);
    if (call.arguments.has("extend") && std::filesystem::exists(call.arguments.required("output")))
      plan_extension(call, request, kernel);
  }
  if (!columns) return;
  const Alphabet& known = request.against->alphabet();
  const std::size_t unseen = known.united_with(request.input.alphabet()).size() - known.size();
  if (unseen > 0 && !kernel.spec.states && !kernel.spec.alphabet_size) {
    call.context.note(fmt::format(
        "symbols that {} lacks: {}. Sizes are weighted for its {} symbols, as in its own matrix; "
        "--alphabet-size changes that",
        call.arguments.required("against"), unseen, known.size()));
  }
}

void run_gram_command(Call& call) {
  GramRequest request;
  KernelChoice kernel{kernel_from(call.arguments), call.context.seed};
  if (kernel.spec.log || call.arguments.has("double")) kernel.precision = Precision::float64;
  for (const char* other : {"against", "overwrite"}) {
    if (call.arguments.has("extend") && call.arguments.has(other))
      throw InputError(fmt::format("--extend does not go with --{}", other));
  }
  check_job_output(call);
  if (call.ranks.is_root()) read_gram_inputs(call, request, kernel);
  kernel =
      MessageReader(call.ranks.broadcast(MessageWriter().put(kernel).take())).get<KernelChoice>();
  request.spec = kernel.spec;
  request.precision = kernel.precision;
  call.context.seed = kernel.seed;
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
  return {
      .name = "gram",
      .summary = "Estimate the Gram matrix of a file of strings under the universal kernel",
      .usage = "FILE -o OUT.h5",
      .least_operands = 1,
      .most_operands = 1,
      .options = joined(
          {output_options("OUT.h5", "where the matrix goes; the same command resumes it"),
           {{"against", "FILE",
             "test x train: take the columns from these strings, or from their matrix with its "
             "kernel"},
            {"extend", "", "add to the output's matrix the strings that follow its own in FILE"},
            {"states", "A[..B]", "P_n for one size n, or its mean over a range of sizes"},
            {"prior", "NAME", "how the DFAs are drawn: uniform (default), sticky or motif"},
            {"estimator", "NAME", "collision (default), acceptance or exact"},
            {"dfas", "M", "DFAs for each size, in place of --epsilon"},
            {"epsilon", "E", "relative error of an entry (default 0.01)"},
            {"alpha", "A", "chance that an entry exceeds that error (default 0.05)"},
            {"log", "", "ln K, unnormalised, as float64"},
            {"double", "", "store float64"},
            {"alphabet-size", "N",
             "symbols in the weights of sizes, and in the prior (default: the columns' file's)"},
            seed_option(),
            dry_run_option()},
           reading_options()}),
      .example = "mpirun nerode gram train.txt --states 2..8 -o train.h5",
      .uses_ranks = [](const Arguments& arguments) { return !arguments.has("dry-run"); },
      .run = run_gram_command};
}

}  // namespace nerode::cli
