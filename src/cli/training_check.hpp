#pragma once

#include <vector>

#include "cli/command.hpp"
#include "nerode/learn/method.hpp"

namespace nerode::cli {

/// Throws InputError if --suspects could not be written, or would replace an input or the model.
void check_suspects_path(const Arguments& arguments);

/// `training_errors` and `majority_baseline`. Writes --suspects. Otherwise a net or an SVM gives
/// nothing: classifying would slow it, and outlast a time limit.
std::vector<Fact> check_on_training_strings(const Model& model, const Sample& sample,
                                            const Method& method, const Call& call);

}  // namespace nerode::cli
