#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "nerode/core/error.hpp"

namespace nerode {

/// One field of a struct of options, as users type it. The command line, grid files and Python
/// share tables of these.
template <typename Options>
struct OptionRow {
  std::string_view name;        ///< As on the command line, without the dashes: "max-epochs".
  std::string_view value_name;  ///< "N". Empty for a switch.
  std::string_view help;
  /// Call it through set_option, which names the option in errors.
  void (*parse)(Options& options, std::string_view text);
  /// If set, gives the text that `parse` reads back; "auto" for a value left open.
  std::string (*show)(const Options& options) = nullptr;
};

/// Yes or true, and no or false.
bool parse_switch(std::string_view text);

/// A message names an option as ‹name›, or with a value as ‹name value›.
inline std::string option_in_message(std::string_view name) {
  return "‹" + std::string(name) + "›";
}

/// Lets a front end spell the options in a message in its own way. The value may be empty.
using OptionSpeller = std::function<std::string(std::string_view name, std::string_view value)>;
std::string spell_options(std::string_view message, const OptionSpeller& spell);
/// As the command line does: --name value.
std::string with_flags(std::string_view message);

/// Throws InputError, naming the option, for an unknown name or a bad value.
template <typename Options>
void set_option(std::span<const OptionRow<Options>> table, Options& options, std::string_view name,
                std::string_view text) {
  const auto row = std::ranges::find(table, name, &OptionRow<Options>::name);
  if (row == table.end()) throw InputError("there is no option " + option_in_message(name));
  naming(option_in_message(name), [&] { row->parse(options, text); });
}

}  // namespace nerode
