#include "cli/shared_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "formats/text.hpp"

namespace nerode::cli {
namespace {

template <typename Row>
std::vector<Option> options_of(std::span<const Row> table) {
  std::vector<Option> options;
  for (const Row& row : table) {
    options.push_back({std::string(row.name), std::string(row.value_name), with_flags(row.help)});
  }
  return options;
}

template <typename Options>
Options options_from(std::span<const OptionRow<Options>> table, const Arguments& arguments) {
  Options options;
  for (const auto& row : table) {
    if (const auto text = arguments.text(std::string(row.name)))
      set_option(table, options, row.name, *text);
  }
  return options;
}

}  // namespace

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> all;
  for (const std::vector<Option>& list : lists) {
    for (const Option& option : list) {
      if (!std::ranges::contains(all, option.name, &Option::name)) all.push_back(option);
    }
  }
  return all;
}

Option seed_option() {
  return {"seed", "S", fmt::format("seed of all random choices (default {})", kDefaultSeed)};
}

Option dry_run_option() {
  return {"dry-run", "", "say what the job would take, and write nothing"};
}

std::vector<Option> output_options(const std::string& value_name, const std::string& help) {
  return {{"output,o", value_name, help}, {"overwrite", "", "replace an existing output"}};
}

std::string output_path(const Arguments& arguments, const std::string& option) {
  std::string output = arguments.required(option);
  std::vector<std::string> inputs = arguments.operands();
  for (const auto& [name, text] : arguments.values()) {
    if (name != "output" && name != "suspects") inputs.push_back(text);
  }
  for (const std::string& input : inputs) {
    std::error_code missing;
    ReadOptions second;
    const std::string first =
        !input.contains("::") || is_on_disk(input) ? input : input.substr(0, input.find("::"));
    const std::string path = take_second_file(first, second);
    const auto is_output = [&](const std::string& file) {
      return std::filesystem::equivalent(file, output, missing);
    };
    if (is_output(path) || is_output(second.labels_path) || is_output(second.negatives_path)) {
      throw InputError(
          fmt::format("{} {} is also an input", option == "output" ? "-o" : "--" + option, output));
    }
  }
  return output;
}

std::vector<Option> reading_options() { return options_of(read_options()); }

ReadOptions reading_from(const Arguments& arguments) {
  return options_from(read_options(), arguments);
}

std::vector<Option> learning_options() { return options_of(method_options()); }

MethodOptions learning_from(const Arguments& arguments) {
  return options_from(method_options(), arguments);
}

}  // namespace nerode::cli
