#pragma once

#include <cstddef>
#include <cstdint>

#include "nerode/automata/dfa.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

struct AbbadingoProblem {
  Dfa target;  ///< Minimal, over the symbols 0 and 1, with about the states asked for.
  Sample train;
  Sample test;  ///< 1,800 other strings, or all that are left. Solved means 99% of them.
};

/// Throws InputError if no problem has this size.
void check_abbadingo_size(std::size_t states, std::size_t strings);

/// Draws problem number `index` by the rules of the Abbadingo One competition (Lang, Pearlmutter
/// and Price, 1998). The target does not depend on `strings`.
AbbadingoProblem abbadingo_problem(std::size_t states, std::size_t strings, std::uint64_t seed,
                                   std::uint64_t index = 0);

}  // namespace nerode
