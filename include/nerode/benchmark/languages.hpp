#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// One of Dupont's 15 languages, with the settings that the 1997 paper gives it.
struct Language {
  std::string name;         ///< "L1" to "L15".
  Dfa dfa;                  ///< Minimal and complete.
  std::size_t hidden;       ///< Units of a net.
  std::size_t test_length;  ///< The test strings are all that are no longer than this.
};

std::span<const Language> dupont_languages();

}  // namespace nerode
