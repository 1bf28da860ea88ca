#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace nerode::cli {

struct Option {
  std::string name;        ///< Without dashes. "output,o" adds a short form.
  std::string value_name;  ///< Empty for a switch.
  std::string help;
};

/// What the user gave, from the command line and then from --config. Getters throw InputError,
/// naming the option, for a value of the wrong kind.
class Arguments {
 public:
  Arguments(std::span<const Option> options, const std::vector<std::string>& words);

  /// The words that are not options.
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] const std::map<std::string, std::string>& values() const { return values_; }
  /// Whether an option was given. A switch's text is "true".
  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::string required(const std::string& name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(const std::string& name, std::uint64_t least,
                                                   std::uint64_t most) const;
  [[nodiscard]] std::optional<double> positive(const std::string& name) const;
  /// Items between commas.
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& name) const;

 private:
  std::vector<std::string> operands_;
  std::map<std::string, std::string> values_;
};

/// The options in two columns.
std::string describe(std::span<const Option> options);

}  // namespace nerode::cli
