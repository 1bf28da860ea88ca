#include "cli/model_input.hpp"

#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "formats/text.hpp"
#include "nerode/formats/read_sample.hpp"
#include "nerode/store/model_file.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {

Sample read_strings_for(const Model& model, const std::string& path, LabelUse label_use,
                        const Call& call) {
  ReadOptions options = reading_from(call.arguments);
  options.label_use = label_use;
  options.expected = expected_by(model);
  return read_sample(path, options, call.context);
}

void print_facts(const std::vector<Fact>& facts) {
  std::string text;
  for (const Fact& fact : facts) text += fmt::format("{}: {}\n", fact.key, fact.value);
  print(valid_utf8(text));
}

void print_facts_beside(const std::string& output, const std::vector<Fact>& facts,
                        const Context& context) {
  if (output != kStandardOutput) return print_facts(facts);
  for (const Fact& fact : facts) context.inform(fact.key + ": " + fact.value);
}

}  // namespace nerode::cli
