#pragma once

#include <optional>

#include "merge/engine/merger.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode::merge {

/// The automaton of folded nodes, if its table is small enough to make and write at once.
std::optional<Dfa> small_quotient(const Tree& tree, Nodes folded);

/// The red states alone, of as many as are written at once.
Dfa red_quotient(const Tree& tree, Nodes folded);

/// What a stopped learner gives, in a fraction of a second, from red states with trees hanging from
/// them. Those trees stay if they are small. Otherwise each blue state takes the first merge that
/// works, for a fixed amount of work; if that is not enough, what still hangs is dropped.
Learned cut_short(const Tree& tree, Merger& merger);

}  // namespace nerode::merge
