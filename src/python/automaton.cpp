#include "python/automaton.hpp"

#include <pybind11/stl.h>

#include "nerode/automata/compare.hpp"
#include "python/conversions.hpp"

namespace nerode::python {
namespace {

/// -1 for a missing transition.
py::array_t<std::int32_t> transition_table(const Dfa& dfa) {
  py::array_t<std::int32_t> table({dfa.states(), dfa.symbols()});
  std::int32_t* cell = table.mutable_data();
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      *cell++ = static_cast<std::int32_t>(dfa.next(state, symbol));
  }
  return table;
}

/// Of each state or, in a Mealy machine, of each transition.
py::array_t<std::int16_t> label_numbers(const Dfa& dfa) {
  std::vector<Label> labels;
  for (State state = 0; state < dfa.states(); ++state) {
    if (!dfa.is_mealy()) labels.push_back(dfa.label(state));
    for (Symbol symbol = 0; dfa.is_mealy() && symbol < dfa.symbols(); ++symbol)
      labels.push_back(dfa.output(state, symbol));
  }
  return array_of(labels);
}

std::optional<std::vector<std::string>> counterexample_texts(const Dfa& one, const Dfa& other) {
  const auto word = shortest_counterexample(one, other);
  if (!word) return std::nullopt;
  const Alphabet alphabet = one.alphabet().united_with(other.alphabet());
  std::vector<std::string> texts;
  for (const Symbol symbol : *word) texts.push_back(alphabet.text(symbol));
  return texts;
}

}  // namespace

void add_automaton(py::module_& module) {
  py::class_<Dfa>(module, "Automaton")
      .def("alphabet", [](const Dfa& dfa) { return dfa.alphabet().texts(); })
      .def("transitions", transition_table)
      .def("labels", label_numbers)
      .def("counterexample", counterexample_texts);
}

}  // namespace nerode::python
