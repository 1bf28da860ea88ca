#include "python/extractor.hpp"

#include <pybind11/stl.h>

#include "nerode/learn/extract.hpp"
#include "python/conversions.hpp"
#include "python/interruptible.hpp"

namespace nerode::python {
namespace {

Extractor extractor_of(const py::list& examples, std::vector<std::string> symbols,
                       const std::optional<std::string>& lengths, std::size_t queries,
                       std::optional<std::size_t> max_states, double effort, std::uint64_t seed) {
  ExtractOptions options{queries, {}, max_states, effort};
  if (lengths) options.lengths = naming("lengths", [&] { return StateRange::parse(*lengths); });
  return {sample_of(examples).over(Alphabet(std::move(symbols))), options, seed};
}

/// Each a list of the given objects, which stand for the symbols by their texts.
py::list questions_of(Extractor& extractor, const py::dict& objects, std::uint64_t seed,
                      std::optional<int> threads) {
  const Sample* sample = nullptr;
  run_interruptibly(threads, [&](Context& context) {
    context.seed = seed;
    sample = &extractor.questions(context);
  });
  std::vector<py::object> symbols;
  for (const std::string& text : sample->alphabet().texts())
    symbols.emplace_back(objects[py::str(text)]);
  py::list strings;
  for (std::size_t row = 0; row < sample->size(); ++row) {
    py::list string;
    for (const Symbol symbol : (*sample)[row]) string.append(symbols[symbol]);
    strings.append(string);
  }
  return strings;
}

void take_answers(Extractor& extractor, const std::vector<std::size_t>& numbers,
                  std::vector<std::string> names) {
  const Labelling labelling(std::move(names));
  std::vector<Label> labels(numbers.size());
  std::ranges::transform(numbers, labels.begin(),
                         [](std::size_t number) { return nth_label(number); });
  extractor.answer(labels, labelling);
}

py::tuple result_tuple(const Extractor& extractor) {
  const Extraction extraction = extractor.result();
  py::object difference = py::none();
  if (extraction.difference) {
    py::list texts;
    for (const Symbol symbol : *extraction.difference)
      texts.append(extraction.dfa.alphabet().text(symbol));
    difference = texts;
  }
  return py::make_tuple(extraction.model(), extraction.fidelity, extraction.queries, difference);
}

}  // namespace

void add_extractor(py::module_& module) {
  py::class_<Extractor>(module, "Extractor")
      .def(py::init(&extractor_of))
      .def("questions", questions_of)
      .def("answer", take_answers)
      .def("result", result_tuple);
}

}  // namespace nerode::python
