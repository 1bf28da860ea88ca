#include "nerode/automata/dfa.hpp"

#include <algorithm>
#include <tuple>

#include "nerode/core/error.hpp"

namespace nerode {
namespace {

/// kNoState if the word leaves the automaton.
template <typename Translate>
State end_state(const Dfa& dfa, Word word, Translate translate) {
  State state = 0;
  for (const Symbol symbol : word) {
    const Symbol own = translate(symbol);
    if (own == kNoSymbol) return kNoState;
    state = dfa.next(state, own);
    if (state == kNoState) break;
  }
  return state;
}

}  // namespace

Dfa::Dfa(Alphabet alphabet, std::size_t states, Labelling labelling)
    : alphabet_(std::move(alphabet)),
      labelling_(std::move(labelling)),
      fallback_(labelling_.binary() ? Label::negative : Label::unknown),
      table_(states * symbols(), kNoState),
      labels_(states, fallback_),
      outputs_(is_mealy() ? table_.size() : 0, fallback_) {}

bool Dfa::operator==(const Dfa& other) const {
  const auto parts = [](const Dfa& dfa) {
    return std::tie(dfa.alphabet_, dfa.labelling_, dfa.fallback_, dfa.table_, dfa.labels_,
                    dfa.outputs_);
  };
  return parts(*this) == parts(other);
}

State Dfa::add_state() {
  table_.resize(table_.size() + symbols(), kNoState);
  if (is_mealy()) outputs_.resize(table_.size(), fallback_);
  labels_.push_back(fallback_);
  return static_cast<State>(states() - 1);
}

void Dfa::set_counts(Counts counts) {
  const auto is_count = [](double count) { return count >= 0 && count < 1e18; };
  if (labelling_.traces() != Traces::none || counts.ends.size() != states() * labelling_.size() ||
      (!counts.uses.empty() && (counts.uses.size() != table_.size() || !labelling_.binary())) ||
      !std::ranges::all_of(counts.ends, is_count) || !std::ranges::all_of(counts.uses, is_count)) {
    throw InputError("the counts do not fit the automaton");
  }
  counts_ = std::move(counts);
}

void Dfa::copy_labels(State state, const Dfa& other, State like) {
  set_label(state, other.label(like));
  if (!is_mealy()) return;
  for (Symbol symbol = 0; symbol < symbols(); ++symbol)
    set_output(state, symbol, other.output(like, symbol));
}

Dfa Dfa::blank(const Alphabet& alphabet, std::size_t states) const {
  Dfa like(alphabet, states, labelling_);
  like.set_fallback(fallback_);
  return like;
}

bool Dfa::accepts(Word word) const {
  const State end = end_state(*this, word, [](Symbol symbol) { return symbol; });
  return end != kNoState && accepting(end);
}

std::vector<Label> Dfa::classify(const Sample& sample) const {
  const std::vector<Symbol> places = sample.alphabet().places_in(alphabet_);
  const auto translate = [&](Symbol symbol) { return places[symbol]; };
  std::vector<Label> labels(sample.size(), fallback_);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Word word = sample[row];
    if (!is_mealy()) {
      if (const State end = end_state(*this, word, translate); end != kNoState)
        labels[row] = label(end);
    } else if (!word.empty() && places[word.back()] != kNoSymbol) {
      const State before = end_state(*this, word.first(word.size() - 1), translate);
      if (before != kNoState) labels[row] = output(before, places[word.back()]);
    }
  }
  return labels;
}

std::vector<State> Dfa::end_states(const Sample& sample) const {
  const std::vector<Symbol> places = sample.alphabet().places_in(alphabet_);
  std::vector<State> ends(sample.size());
  for (std::size_t row = 0; row < sample.size(); ++row)
    ends[row] = end_state(*this, sample[row], [&](Symbol symbol) { return places[symbol]; });
  return ends;
}

std::vector<Label> Dfa::outputs(const Sample& sample, Traces traces) const {
  if (traces == Traces::none) return classify(sample);
  const std::vector<Symbol> places = sample.alphabet().places_in(alphabet_);
  std::vector<Label> all(first_output(sample.size(), sample.strings(), traces), fallback_);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    std::size_t place = first_output(row, sample.strings(), traces);
    if (traces == Traces::moore) all[place++] = label(0);
    State state = 0;
    for (const Symbol symbol : sample[row]) {
      if (state == kNoState || places[symbol] == kNoSymbol) break;
      all[place++] = output(state, places[symbol]);
      state = next(state, places[symbol]);
    }
  }
  return all;
}

Sample Dfa::labelled(const Sample& sample) const {
  return {sample.alphabet(), sample.strings(), outputs(sample, labelling_.traces()),
          sample.origin(), labelling_};
}

Dfa Dfa::completed(const Alphabet& alphabet) const {
  const std::vector<Symbol> places = alphabet.places_in(alphabet_);
  const auto dead = static_cast<State>(states());
  Dfa complete = blank(alphabet, states());
  std::ranges::copy(labels_, complete.labels_.begin());
  for (State state = 0; state < complete.states(); ++state) {
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      const bool known = state != dead && places[symbol] != kNoSymbol;
      const State target = known ? next(state, places[symbol]) : kNoState;
      if (target == kNoState && complete.states() == dead) complete.add_state();
      complete.set_next(state, symbol, target == kNoState ? dead : target);
      if (known && is_mealy()) complete.set_output(state, symbol, output(state, places[symbol]));
    }
  }
  return complete;
}

State Dfa::dead_state() const {
  for (State state = 0; state < states(); ++state) {
    bool dead = label(state) == fallback_;
    for (Symbol symbol = 0; dead && symbol < symbols(); ++symbol) {
      dead = (next(state, symbol) == state || next(state, symbol) == kNoState) &&
             output(state, symbol) == fallback_;
    }
    if (dead) return state;
  }
  return kNoState;
}

}  // namespace nerode
