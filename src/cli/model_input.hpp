#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "nerode/formats/read_options.hpp"
#include "nerode/learn/model.hpp"

namespace nerode::cli {

/// Reads strings split as the model's were, with a note on any symbols that are new to it.
Sample read_strings_for(const Model& model, const std::string& path, LabelUse label_use,
                        const Call& call);

/// As `key: value` lines.
void print_facts(const std::vector<Fact>& facts);
/// The same, but as notes if the model went to standard output.
void print_facts_beside(const std::string& output, const std::vector<Fact>& facts,
                        const Context& context);

}  // namespace nerode::cli
