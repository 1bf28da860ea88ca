#include "nerode/automata/dfa.hpp"

#include <utility>

namespace nerode {
namespace {

template <typename Translate>
bool accepts_translated(const Dfa& dfa, Word word, Translate translate) {
  State state = 0;
  for (const Symbol symbol : word) {
    const Symbol own = translate(symbol);
    if (own == kNoSymbol) return false;
    state = dfa.next(state, own);
    if (state == kNoState) return false;
  }
  return dfa.accepting(state);
}

}  // namespace

Dfa::Dfa(Alphabet alphabet, std::size_t states)
    : alphabet_(std::move(alphabet)), table_(states * symbols(), kNoState), accepting_(states) {}

State Dfa::add_state() {
  table_.resize(table_.size() + symbols(), kNoState);
  accepting_.push_back(0);
  return static_cast<State>(states() - 1);
}

bool Dfa::accepts(Word word) const {
  return accepts_translated(*this, word, [](Symbol symbol) { return symbol; });
}

std::vector<Label> Dfa::classify(const Sample& sample) const {
  const std::vector<Symbol> places = sample.alphabet().places_in(alphabet_);
  const auto translate = [&](Symbol symbol) { return places[symbol]; };
  std::vector<Label> labels(sample.size());
  for (std::size_t i = 0; i < sample.size(); ++i) {
    labels[i] = label_of(accepts_translated(*this, sample[i], translate));
  }
  return labels;
}

Dfa Dfa::completed(const Alphabet& alphabet) const {
  const std::vector<Symbol> places = alphabet.places_in(alphabet_);
  const auto dead = static_cast<State>(states());
  Dfa complete(alphabet, states());
  for (State state = 0; state < complete.states(); ++state) {
    complete.set_accepting(state, state != dead && accepting(state));
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      const bool known = state != dead && places[symbol] != kNoSymbol;
      const State target = known ? next(state, places[symbol]) : kNoState;
      if (target == kNoState && complete.states() == dead) complete.add_state();
      complete.set_next(state, symbol, target == kNoState ? dead : target);
    }
  }
  return complete;
}

}  // namespace nerode
