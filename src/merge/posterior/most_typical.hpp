#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"

namespace nerode::merge {

/// The draw that agrees most with the vote of all, on strings spliced from the sample's; of equals,
/// the first. It has at most `most_states`, and there is none if no draw has so few.
std::optional<Dfa> most_typical(std::span<const Dfa> draws, const Sample& sample,
                                std::size_t most_states, const Context& context);

}  // namespace nerode::merge
