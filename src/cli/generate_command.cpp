#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <utility>

#include "cli/shared_options.hpp"
#include "nerode/benchmark/problem.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/formats/write_sample.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {
namespace {

struct GeneratedFile {
  std::filesystem::path path;
  std::string text;
};

void refuse_to_replace_source(const Sample& sample, const std::filesystem::path& path) {
  for (const std::string& source : sample.origin().files) {
    std::error_code missing;
    if (std::filesystem::equivalent(source, path, missing))
      throw InputError(fmt::format("-o: {} is also an input", source));
  }
}

void add_files(const Instance& instance, const std::filesystem::path& folder,
               const std::optional<std::string>& format, std::vector<GeneratedFile>& files) {
  // Contents tell the format, so a table serves under the usual name where the default cannot.
  const bool csv = format == "csv";
  const bool table = csv || (!format && !fits_abbadingo(*instance.train));
  const auto text_of = table ? csv_text : abbadingo_text;
  const std::shared_ptr<const Sample> test = instance.test();
  for (const bool training : {true, false}) {
    const auto path = (folder / (training ? "train" : "test")).concat(csv ? ".csv" : ".txt");
    refuse_to_replace_source(*instance.train, path);
    refuse_to_replace_source(*test, path);
    files.push_back({path, text_of(training ? *instance.train : *test)});
  }
  if (instance.target) files.push_back({folder / "target.dot", dot_text(*instance.target)});
}

void run_generate_command(Call& call) {
  const Arguments& arguments = call.arguments;
  const std::filesystem::path folder = output_path(arguments);
  if (folder == kStandardOutput || (exists(folder) && !is_directory(folder)))
    throw InputError(fmt::format("-o {}: not a folder", folder.string()));
  const std::optional<std::string> format = arguments.text("format");
  if (format && format != "abbadingo" && format != "csv") {
    throw InputError(fmt::format("--format is abbadingo or csv, not '{}'", *format));
  }
  const std::size_t sample =
      arguments.whole("sample", 0, std::numeric_limits<std::int32_t>::max()).value_or(0);
  ProblemOptions options{.samples = sample + 1, .read = reading_from(arguments)};
  options.folds = arguments.whole("folds", 2, 1'000'000).value_or(options.folds);
  const std::vector<Problem> problems =
      problems_named(arguments.operands()[0], options, call.context);

  std::vector<GeneratedFile> files;
  for (const Problem& problem : problems) {
    if (sample >= problem.samples) {
      throw InputError(fmt::format("--sample {}: the last sample of {} is {}", sample, problem.name,
                                   problem.samples - 1));
    }
    add_files(problem.instance(sample), problems.size() == 1 ? folder : folder / problem.name,
              format, files);
  }
  // Refuse before the first file is written, so that a folder never mixes two problems.
  for (const GeneratedFile& file : files) {
    if (exists(file.path)) check_output(file.path, arguments.has("overwrite"));
  }
  for (const GeneratedFile& file : files) {
    if (!arguments.has("dry-run")) {
      create_directories(file.path.parent_path());
      write_output(file.path, file.text, arguments.has("overwrite"));
    }
    print(file.path.string() + '\n');
  }
}

}  // namespace

Command generate_command() {
  return {
      .name = "generate",
      .summary = "Write the training strings, test strings and target of a problem",
      .usage =
          "dupont|L1..L15|abbadingo:STATES:STRINGS|TARGET.dot|traces:TARGET.dot:COUNT|FILE -o DIR",
      .least_operands = 1,
      .most_operands = 1,
      .options =
          joined({output_options("DIR", "the folder for train.txt, test.txt and target.dot"),
                  {{"sample", "N", "which of a sweep's samples or folds, from 0 (default 0)"},
                   {"folds", "K", "the folds to cut a file of strings into (default 5)"},
                   {"format", "NAME", "abbadingo (default where it can hold the strings) or csv"},
                   seed_option(),
                   dry_run_option()},
                  reading_options()}),
      .example = "nerode generate abbadingo:64:4456 -o problem",
      .run = run_generate_command};
}

}  // namespace nerode::cli
