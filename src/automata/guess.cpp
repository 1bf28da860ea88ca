#include "nerode/automata/guess.hpp"

#include <algorithm>
#include <numeric>

namespace nerode {
namespace {

/// The states nearest the start have most data behind them.
constexpr std::size_t kMostLenders = 256;

/// The outputs and targets in which two states agree, less those in which they differ.
int agreement(const Dfa& dfa, State one, State other) {
  const auto compare = [](Label first, Label second) {
    return first == Label::unknown || second == Label::unknown ? 0 : first == second ? 1 : -1;
  };
  int sum = compare(dfa.label(one), dfa.label(other));
  for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
    sum += compare(dfa.output(one, symbol), dfa.output(other, symbol));
    const State first = dfa.next(one, symbol);
    const State second = dfa.next(other, symbol);
    if (first == kNoState || second == kNoState) continue;
    sum += first == second || (first == one && second == other) ? 1 : 0;
  }
  return sum;
}

bool lacks_nothing(const Dfa& dfa, State state) {
  for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
    if (dfa.next(state, symbol) == kNoState) return false;
    if (dfa.is_mealy() && dfa.output(state, symbol) == Label::unknown) return false;
  }
  return true;
}

void borrow(const Dfa& partial, State state, Symbol symbol, std::span<const State> lenders,
            Label usual, Dfa& complete) {
  if (partial.is_mealy() && partial.output(state, symbol) == Label::unknown) {
    const auto lender = std::ranges::find_if(
        lenders, [&](State other) { return partial.output(other, symbol) != Label::unknown; });
    complete.set_output(state, symbol,
                        lender == lenders.end() ? usual : partial.output(*lender, symbol));
  }
  if (partial.next(state, symbol) != kNoState) return;
  const auto lender = std::ranges::find_if(lenders, [&](State other) {
    return partial.next(other, symbol) != kNoState &&
           (!partial.is_mealy() || partial.output(other, symbol) == complete.output(state, symbol));
  });
  const bool loops = lender == lenders.end() || partial.next(*lender, symbol) == *lender;
  complete.set_next(state, symbol, loops ? state : partial.next(*lender, symbol));
}

}  // namespace

Dfa guess_what_is_missing(const Dfa& partial, Label usual) {
  Dfa complete = partial;
  std::vector<State> lenders(std::min(partial.states(), kMostLenders));
  std::vector<int> agreements(lenders.size());
  for (State state = 0; state < partial.states(); ++state) {
    if (!partial.is_mealy() && partial.label(state) == Label::unknown)
      complete.set_label(state, usual);
    if (lacks_nothing(partial, state)) continue;
    std::ranges::iota(lenders, 0);
    for (const State lender : lenders) agreements[lender] = agreement(partial, state, lender);
    std::ranges::stable_sort(lenders, std::greater(),
                             [&](State lender) { return agreements[lender]; });
    for (Symbol symbol = 0; symbol < partial.symbols(); ++symbol) {
      borrow(partial, state, symbol, lenders, usual, complete);
    }
  }
  return complete;
}

}  // namespace nerode
