#pragma once

#include <cstddef>
#include <vector>

#include "nerode/automata/dfa.hpp"

namespace nerode {

/// The length of a shortest string to each state that the start reaches, in rising order.
struct Depth {
  State state = 0;
  std::size_t length = 0;
};
std::vector<Depth> depths(const Dfa& dfa);

}  // namespace nerode
