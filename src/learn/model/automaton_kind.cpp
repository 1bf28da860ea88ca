
#include <algorithm>

#include "learn/model/model_kind.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/automata/scores.hpp"

namespace nerode {
namespace {

const Dfa& automaton_in(const Model& model) { return std::get<Dfa>(model.classifier); }

std::vector<Fact> describe_automaton(const Model& model) {
  const Dfa& dfa = automaton_in(model);
  if (dfa.is_probabilistic())
    return {{"model", "probabilistic automaton"}, {"states", std::to_string(dfa.states())}};
  return {{"model", dfa.labelling().binary() ? "automaton"
                    : dfa.is_mealy()         ? "Mealy machine"
                                             : "Moore machine"},
          {"states", std::to_string(minimise(dfa).states())}};
}

void store_automaton(const Model& model, h5::File& file) {
  const Dfa& dfa = automaton_in(model);
  std::vector<std::int32_t> next;
  std::vector<Label> labels;
  for (State state = 0; state < dfa.states(); ++state) {
    if (!dfa.is_mealy()) labels.push_back(dfa.label(state));
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      next.push_back(static_cast<std::int32_t>(dfa.next(state, symbol)));
      if (dfa.is_mealy()) labels.push_back(dfa.output(state, symbol));
    }
  }
  const h5::Shape table = {dfa.states(), dfa.symbols()};
  file.write("dfa/next", next, table);
  if (!dfa.counts().ends.empty())
    file.write("dfa/ends", dfa.counts().ends, {dfa.states(), dfa.labelling().size()});
  if (dfa.is_probabilistic()) file.write("dfa/uses", dfa.counts().uses, table);
  if (dfa.labelling().binary()) {
    std::vector<std::uint8_t> accepting(labels.size());
    std::ranges::transform(labels, accepting.begin(), number_of);
    return file.write("dfa/accepting", accepting);
  }
  file.write("dfa/outputs", labels, dfa.is_mealy() ? table : h5::Shape());
  file.write("dfa/fallback", std::vector{dfa.fallback()});
}

Model load_automaton(const h5::File& file, const Alphabet& alphabet, const Labelling& labelling) {
  const auto labels_in = [&](const std::string& name, std::size_t count) {
    std::vector<Label> labels = file.read<Label>(name);
    const auto is_label = [&](Label label) {
      return label == Label::unknown || number_of(label) < labelling.size();
    };
    if (labels.size() != count || !std::ranges::all_of(labels, is_label)) file.damaged(name);
    return labels;
  };
  const h5::Shape table = file.shape("dfa/next");
  if (table.size() != 2 || table[0] == 0 || table[1] != alphabet.size()) file.damaged("dfa/next");
  const auto next = file.read<std::int32_t>("dfa/next");
  const auto labels = labels_in(labelling.binary() ? "dfa/accepting" : "dfa/outputs",
                                labelling.traces() == Traces::mealy ? next.size() : table[0]);
  Dfa dfa(alphabet, table[0], labelling);
  if (!labelling.binary()) dfa.set_fallback(labels_in("dfa/fallback", 1)[0]);
  for (State state = 0; state < dfa.states(); ++state) {
    if (!dfa.is_mealy()) dfa.set_label(state, labels[state]);
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const std::size_t place = state * dfa.symbols() + symbol;
      const auto target = static_cast<State>(next[place]);
      if (target != kNoState && target >= dfa.states()) file.damaged("dfa/next");
      dfa.set_next(state, symbol, target);
      if (dfa.is_mealy()) dfa.set_output(state, symbol, labels[place]);
    }
  }
  if (file.has("dfa/ends")) {
    dfa.set_counts({file.read<double>("dfa/ends"),
                    file.has("dfa/uses") ? file.read<double>("dfa/uses") : std::vector<double>()});
  }
  return {.classifier = std::move(dfa)};
}

}  // namespace

constexpr ModelKind kAutomatonKind = {
    .name = "dfa",
    .needs_known_symbols = true,
    .alphabet = [](const Model& model) -> const Alphabet& {
      return automaton_in(model).alphabet();
    },
    .labelling = [](const Model& model) -> const Labelling& {
      return automaton_in(model).labelling();
    },
    .classify = [](const Model& model, const Sample& sample,
                   const Context&) { return automaton_in(model).classify(sample); },
    .scores =
        [](const Model& model, const Sample& sample, const Context&) {
          const Dfa& dfa = automaton_in(model);
          return (dfa.is_probabilistic() ? log_probabilities : log_odds)(dfa, sample);
        },
    .describe = describe_automaton,
    .store = store_automaton,
    .load = load_automaton};

}  // namespace nerode
