#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <cmath>
#include <sstream>

#include "formats/text.hpp"

namespace nerode::cli {
namespace {

namespace po = boost::program_options;

using Values = std::map<std::string, std::string>;

po::options_description description_of(std::span<const Option> options) {
  po::options_description description(100, 64);
  for (const Option& option : options) {
    if (option.value_name.empty()) {
      description.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      description.add_options()(option.name.c_str(),
                                po::value<std::string>()->value_name(option.value_name),
                                option.help.c_str());
    }
  }
  return description;
}

void add_once(Values& values, const std::string& name, const std::string& text) {
  if (!values.emplace(name, text).second)
    throw InputError(fmt::format("--{} is given twice", name));
}

void add_config_line(Values& values, std::string_view line,
                     const po::options_description& description) {
  std::istringstream stream{std::string(line)};
  for (const po::option& given : po::parse_config_file(stream, description).options) {
    const std::string& name = given.string_key;
    const std::string& text = given.value.at(0);
    if (description.find(name, false).semantic()->max_tokens() > 0) {
      add_once(values, name, text);
    } else if (equal_in_any_case(text, "true") || equal_in_any_case(text, "yes")) {
      add_once(values, name, "true");
    } else if (!equal_in_any_case(text, "false") && !equal_in_any_case(text, "no")) {
      throw InputError(fmt::format("{} is true or false, not '{}'", name, text));
    }
  }
}

/// Lines of `option = value`. Boost reads them one by one, since its errors carry no line.
Values read_config(const std::string& path, const po::options_description& description) {
  const Text text = Text::load(path);
  Values values;
  for (Lines lines(text.contents()); lines.next_filled();) {
    try {
      add_config_line(values, lines.line(), description);
    } catch (const std::exception& error) {
      text.fail(lines.number(), error.what());
    }
  }
  return values;
}

}  // namespace

Arguments::Arguments(std::span<const Option> options, const std::vector<std::string>& words) try {
  const po::options_description description = description_of(options);
  // Abbreviations would break users' scripts whenever an option is added.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  const po::parsed_options parsed =
      po::command_line_parser(words).options(description).style(style).run();
  for (const po::option& given : parsed.options) {
    if (given.position_key >= 0) {
      operands_.push_back(given.value.at(0));
      continue;
    }
    if (!given.value.empty() && given.value[0].starts_with("--")) {
      throw InputError(fmt::format("--{} needs a value", given.string_key));
    }
    add_once(values_, given.string_key, given.value.empty() ? "true" : given.value[0]);
  }
  if (const auto path = text("config")) values_.merge(read_config(*path, description));
} catch (const po::error& error) {
  throw InputError(error.what());
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(values_.at(name)) : std::nullopt;
}

std::string Arguments::required(const std::string& name) const {
  if (has(name)) return values_.at(name);
  throw InputError(fmt::format("{} is required", name == "output" ? "-o (--output)" : "--" + name));
}

std::optional<std::uint64_t> Arguments::whole(const std::string& name, std::uint64_t least,
                                              std::uint64_t most) const {
  if (!has(name)) return std::nullopt;
  const auto number = parse_number<std::uint64_t>(values_.at(name));
  if (number && *number >= least && *number <= most) return number;
  throw InputError(fmt::format("--{} takes a whole number from {} to {}, not '{}'", name, least,
                               most, values_.at(name)));
}

std::optional<double> Arguments::positive(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const auto number = parse_number<double>(values_.at(name));
  if (number && *number > 0 && std::isfinite(*number)) return number;
  throw InputError(fmt::format("--{} takes a number above 0, not '{}'", name, values_.at(name)));
}

std::optional<std::vector<std::string>> Arguments::list(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  std::vector<std::string> items;
  std::istringstream rest(values_.at(name));
  for (std::string item; std::getline(rest >> std::ws, item, ',');) {
    item.erase(item.find_last_not_of(" \t") + 1);
    if (!item.empty()) items.push_back(item);
  }
  if (items.empty()) throw InputError(fmt::format("--{} names nothing", name));
  return items;
}

std::string describe(std::span<const Option> options) {
  std::ostringstream text;
  text << description_of(options);
  return text.str();
}

}  // namespace nerode::cli
