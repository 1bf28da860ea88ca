#pragma once

#include <initializer_list>
#include <vector>

#include "cli/command.hpp"
#include "nerode/formats/read_options.hpp"
#include "nerode/learn/options.hpp"

namespace nerode::cli {

/// Lists of options as one. An option that stands in two of them is kept once.
std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

Option seed_option();
Option dry_run_option();
/// -o and --overwrite.
std::vector<Option> output_options(const std::string& value_name, const std::string& help);
/// The value of -o. Throws InputError if it is missing, or is a file that the command reads.
std::string output_path(const Arguments& arguments, const std::string& option = "output");

std::vector<Option> reading_options();
ReadOptions reading_from(const Arguments& arguments);

std::vector<Option> learning_options();
MethodOptions learning_from(const Arguments& arguments);

}  // namespace nerode::cli
