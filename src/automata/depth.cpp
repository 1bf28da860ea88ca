#include "nerode/automata/depth.hpp"

namespace nerode {

std::vector<Depth> depths(const Dfa& dfa) {
  std::vector<Depth> reached(1);
  std::vector<bool> seen(dfa.states());
  seen[0] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Depth from = reached[next];
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const State target = dfa.next(from.state, symbol);
      if (target == kNoState || seen[target]) continue;
      seen[target] = true;
      reached.push_back({target, from.length + 1});
    }
  }
  return reached;
}

}  // namespace nerode
