#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "nerode/learn/model.hpp"

namespace nerode {

/// Accuracy on labelled strings, as fractions: in all, for each class, and by length.
std::vector<Fact> evaluate(const Model& model, const Sample& test, const Context& context = {});

/// Equivalence, a shortest counterexample, and accuracy on every string up to `max_length`: by
/// default as long as keeps them few. Unless the model is an automaton, only those strings are
/// compared, and if they agree, equivalence is "unknown".
std::vector<Fact> evaluate(const Model& model, const Dfa& target,
                           std::optional<std::size_t> max_length = {}, const Context& context = {});

}  // namespace nerode
